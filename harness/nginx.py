"""nginx, with the block from docs/operating.md."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from harness.service import eventually, free_port, listens

MANUAL = Path(__file__).parents[1] / "docs/operating.md"
DOCUMENTED_BLOCK = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.S)[0]


def nginx_command(folder, listen, upstreams, block=DOCUMENTED_BLOCK):
    """It stays the user that starts it, which in a namespace of one's own is called root."""
    servers = "".join(f"server {upstream};" for upstream in upstreams)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; user root; pid nginx.pid; error_log nginx.log;
        events {{}}
        http {{
            access_log off; {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            upstream easthaven {{ {servers} }}
            server {{ listen {listen}; {block.replace("127.0.0.1:8000", "easthaven")} }}
        }}
    """)
    return ["nginx", "-p", str(folder), "-e", "nginx.log", "-c", "nginx.conf"]


@contextmanager
def behind_nginx(service, folder, block=DOCUMENTED_BLOCK):
    """Gives the address."""
    port, upstream = free_port(), service.url.removeprefix("http://")
    with subprocess.Popen(nginx_command(folder, f"127.0.0.1:{port}", [upstream], block)) as proxy:
        try:
            eventually(lambda: listens(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            proxy.kill()
