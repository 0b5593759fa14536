"""The WebAssembly package in Firefox. Playwright drives only its own build of that, so here the
page posts its results to the server that it came from."""

import json
import queue
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from portable.cases import CASES, assert_pinned, files_in, lay_out_inputs
from toolchains import WASM_PACKAGE, require, require_wasm

PAGE = """<!doctype html><script type="module">
const bytesOf = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
const report = (said) => fetch("/", { method: "POST", body: JSON.stringify(said) });
try {
  const { loadEngine } = await import("./package/deltalab.js");
  const engine = await loadEngine((name) => bytesOf(`package/${name}`));
  const { names, requests } = await (await fetch("work.json")).json();
  const files = {};
  for (const name of names) files[name] = await bytesOf(name);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const tables = {};
  for (const [name, request] of Object.entries(requests)) {
    tables[name] = {};
    for (const [file, bytes] of (await engine.run(request, files)).files)
      if (file.endsWith(".csv")) tables[name][file] = decoder.decode(bytes);
  }
  await report({ kind: engine.kind, tables });
} catch (error) {
  await report({ error: String(error) });
}
</script>"""


def posted_by_page(firefox, site, profile):
    posts = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    profile.mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # no calling home
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = subprocess.Popen([firefox, "--headless", "--profile", profile, address])
        try:
            return posts.get(timeout=600)
        finally:
            browser.terminate()
            browser.wait()
            server.shutdown()


def test_firefox_gives_the_pinned_tables(tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    require(firefox, "Firefox is not installed")
    require_wasm()
    site = tmp_path / "site"
    lay_out_inputs(site)
    (site / "work.json").write_text(json.dumps({"names": list(files_in(site)), "requests": CASES}))
    (site / "index.html").write_text(PAGE)
    (site / "package").symlink_to(WASM_PACKAGE)

    said = posted_by_page(firefox, site, tmp_path / "profile")
    assert "error" not in said
    print("Firefox loaded the module:", said["kind"])
    for name in CASES:
        assert_pinned(name, {table: text.encode() for table, text in said["tables"][name].items()})
