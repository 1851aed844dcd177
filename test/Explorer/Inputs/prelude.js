// What a test's script may call. drive.py takes its requests one at a time.
{
  const requests = [];
  let taken, wake = () => {};
  const ask = (...request) => new Promise(done => {
    requests.push([request, done]);
    wake();
  });
  window.nextRequest = async () => {
    taken?.();
    if (!requests.length) await new Promise(done => { wake = done; });
    const [request, done] = requests.shift();
    taken = done;
    return request;
  };
  window.onerror = message => ask("error", message);

  const all = selector => [...document.querySelectorAll(selector)];
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const act = (...request) => frame().then(() => ask(...request)).then(frame);
  const until = async test => { while (!test()) await frame(); };
  const say = (...words) => ask("say", words.join(" "));
  const screenshot = path => act("screenshot", path);
  const press = (...keys) => act("press", ...keys);
  const type = async text => { for (const key of text) await press(key); };
  const point = (element, clicks = false) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return act("point", Math.round(x + Math.min(width / 2, 60)), Math.round(y + height / 2), clicks);
  };
  const click = element => {
    element.scrollIntoView({ block: "nearest" });
    return point(element, true);
  };
  const rowsIn = (pane, selector = ".row") => all(`[data-pane="${pane}"] ${selector}`);
  const code = row => row.querySelector(".code").textContent.trim();
  const rowWith = (pane, text) => rowsIn(pane).find(row => code(row).startsWith(text));
  const labelled = text => all("button, label").find(node => node.textContent.startsWith(text));
  const choose = (label, text) => {
    const menu = all("label").find(node => node.textContent.startsWith(label)).querySelector("select");
    menu.value = [...menu.options].find(option => option.text === text).value;
    menu.dispatchEvent(new Event("change"));
    return frame();
  };

  (async () => {
    await started;
    await frame();
    SCRIPT;
  })().then(() => ask("done"), error => ask("error", `${error}\n${error.stack}`));
}
