// The page's only script that is not packed.
import { unpack } from "./packed.js";

async function load(): Promise<void> {
  const script = document.createElement("script");
  const source = new Blob([await unpack("app")], { type: "text/javascript;charset=utf-8" });
  script.src = URL.createObjectURL(source);
  document.head.append(script);
}

load().catch(() => {
  document.body.textContent =
    "deltalab could not start. Download the file again, and open it in a current browser.";
});
