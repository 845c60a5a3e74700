from easthaven.cli.main import main

main()
