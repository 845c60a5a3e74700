// Loads the page's modules, or says why not. This file alone must run in a browser of any age.

// These are the newest things that the modules cannot do without.
if (window.HTMLDialogElement && [].findLast && AbortSignal.prototype.throwIfAborted) {
  var main = document.createElement("script");
  main.type = "module";
  main.src = "web/main.js";
  document.head.appendChild(main);
} else {
  document.body.innerHTML = document.getElementById("too-old").outerHTML;
  document.getElementById("too-old").removeAttribute("hidden");
}
