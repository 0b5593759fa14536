// What would make a drawn report hard to read, as a list of sentences. Playwright evaluates this.
() => {
  const LEAST_LETTER_HEIGHT = 6.5; // pixels
  const faults = [];

  // The corners of the letters themselves, whose box has room above and below them.
  function cornersOf(text) {
    const { x, y, width, height } = text.getBBox();
    const [top, bottom] = [y + 2.5, y + height - 2.5];
    return [[x, top], [x + width, top], [x + width, bottom], [x, bottom]]
      .map((corner) => new DOMPoint(...corner).matrixTransform(text.getScreenCTM()));
  }

  // Two rectangles are apart if the direction of some side separates them.
  const areApart = (a, b) => [a, b].some((corners) => [0, 1].some((side) => {
    const [from, to] = corners.slice(side);
    const along = (points) => points.map(({ x, y }) => x * (to.x - from.x) + y * (to.y - from.y));
    return Math.max(...along(a)) <= Math.min(...along(b)) || Math.max(...along(b)) <= Math.min(...along(a));
  }));

  function checkTexts(picture, complain) {
    const frame = picture.getBoundingClientRect();
    const texts = [...picture.querySelectorAll("text:not([stroke=white]):not([opacity='0'])")]
      .filter((text) => text.textContent.trim())
      .map((text) => ({ words: text.textContent, corners: cornersOf(text) }));
    for (const [index, { words, corners }] of texts.entries()) {
      if (/\b(NaN|undefined|null|Infinity)\b/.test(words)) complain(`it says ${words}`);
      if (corners.some(({ x, y }) => x < frame.left - 1 || x > frame.right + 1 || y < frame.top - 1 || y > frame.bottom + 1))
        complain(`'${words}' is cut off`);
      for (const other of texts.slice(0, index))
        if (!areApart(corners, other.corners)) complain(`'${words}' overprints '${other.words}'`);
    }
  }

  function checkAxes(picture, complain) {
    for (const axis of picture.querySelectorAll(".role-axis")) {
      const labels = [...axis.querySelectorAll(".role-axis-label text:not([opacity='0'])")];
      const title = axis.querySelector(".role-axis-title")?.textContent;
      if (!title) continue;
      const group = axis.__data__?.items?.[0] ?? axis.querySelector("g").__data__;
      const { type } = group.context.scales[group.datum.scale]?.value ?? {};
      const isNumber = ["linear", "log", "symlog"].includes(type);
      if (labels.length < (isNumber ? 2 : 1)) complain(`the axis '${title}' has no scale`);
      if (/log$/.test(type) !== /\(log\s*scale/.test(title)) complain(`the axis '${title}' is ${type}`);
    }
  }

  for (const figure of document.querySelectorAll("figure.chart")) {
    const complain = (fault) => faults.push(`${figure.querySelector("h3").textContent}: ${fault}`);
    const picture = figure.querySelector("svg, canvas");
    const { width, right } = picture.getBoundingClientRect();
    if (right > innerWidth) complain("it runs off the page");
    if (picture.tagName !== "svg") continue;
    if ((11 * width) / picture.getAttribute("width") < LEAST_LETTER_HEIGHT) complain("its letters are too small");
    if (picture.innerHTML.includes("NaN")) complain("a mark is at NaN");
    checkTexts(picture, complain);
    checkAxes(picture, complain);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than the window");
  for (const [word] of document.querySelector("main").innerText.matchAll(/.{0,30}\b(nan|inf|NaN)\b/g))
    faults.push(`the text says ${word}`);
  return faults;
};
