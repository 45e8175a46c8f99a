// Measures the texts of `drawnText.frame` in the screen's pixels. `reader.py` judges the figures.
// A text is drawn again alone, which tells how much of each pixel its letters should cover.
{
  const MARGIN = 4; // Around a paragraph's box, for accents and italics.
  const nextFrame = () => new Promise(requestAnimationFrame);
  const meet = (a, b) => a.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, b[side]));
  const holds = (box, x, y) => box[0] <= x && x < box[2] && box[1] <= y && y < box[3];

  function screenPixels() {
    const shown = document.querySelector("flt-glass-pane").shadowRoot.querySelector("canvas");
    const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d", { willReadFrequently: true });
    copy.drawImage(shown, 0, 0);
    return copy.getImageData(0, 0, innerWidth, innerHeight);
  }

  /** The boxes that scroll up and down, as screen readers are told of them. */
  function scrollers() {
    return [...document.querySelectorAll("flt-semantics")]
      .filter((node) => node.style.scrollbarWidth === "none")
      .map((node) => node.getBoundingClientRect())
      .map(({ left, top, right, bottom }) => [left, top, right, bottom]);
  }

  function boxOf({ text: { paragraph }, matrix }) {
    const lines = paragraph.getLineMetrics();
    const left = Math.min(...lines.map((line) => line.left), paragraph.getMaxWidth());
    const right = Math.max(...lines.map((line) => line.left + line.width), left);
    return drawnText.mapBox(matrix, lines.length ? [left, 0, right, paragraph.getHeight()] : [0, 0, 0, 0]);
  }

  /** Each pixel that a text's letters touch or border, as its x, its y and the share of it that they cover. */
  function lettering({ text, matrix }, box) {
    const { kit } = drawnText;
    const [left, top] = box.map((edge) => Math.floor(edge) - MARGIN);
    const [width, height] = [Math.ceil(box[2]) + MARGIN - left, Math.ceil(box[3]) + MARGIN - top];
    const surface = kit.MakeSurface(width, height);
    const canvas = surface.getCanvas();
    canvas.clear(kit.TRANSPARENT);
    canvas.translate(-left, -top);
    canvas.concat(matrix);
    canvas.drawParagraph(text.paragraph, 0, 0);
    const format = { colorType: kit.ColorType.RGBA_8888, alphaType: kit.AlphaType.Premul };
    const pixels = canvas.readPixels(0, 0, { width, height, colorSpace: kit.ColorSpace.SRGB, ...format });
    surface.dispose();
    const cover = (x, y) => pixels[(y * width + x) * 4 + 3] / 255;
    const found = [];
    for (let y = 1; y < height - 1; y++) {
      for (let x = 1; x < width - 1; x++) {
        const near = Math.max(cover(x - 1, y), cover(x + 1, y), cover(x, y - 1), cover(x, y + 1));
        if (cover(x, y) > 0 || near > 0.4) found.push({ x: left + x, y: top + y, cover: cover(x, y) });
      }
    }
    return found;
  }

  function luminance(colour) {
    const [red, green, blue] = colour.map((value) => {
      const share = Math.min(Math.max(value / 255, 0), 1);
      return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  /**
   * Fits `colour = ground + cover * (ink - ground)` to some pixels. That gives the ink's contrast however thin
   * the strokes are, and `likeness`: the share of the pixels' variation that the letters' shapes explain.
   */
  function fit(samples, { data, width }) {
    const [ink, ground] = [[], []];
    let [explained, total] = [0, 0];
    for (const channel of [0, 1, 2]) {
      let [covers, values, coverSquares, valueSquares, products] = [0, 0, 0, 0, 0];
      for (const { x, y, cover } of samples) {
        const value = data[(y * width + x) * 4 + channel];
        covers += cover;
        values += value;
        coverSquares += cover * cover;
        valueSquares += value * value;
        products += cover * value;
      }
      const [usual, middle] = [covers / samples.length, values / samples.length];
      const spread = coverSquares - covers * usual;
      const slope = (products - covers * middle) / spread;
      ground.push(middle - slope * usual);
      ink.push(middle + slope * (1 - usual));
      explained += slope ** 2 * spread;
      total += valueSquares - values * middle;
    }
    const [dark, light] = [luminance(ink), luminance(ground)].sort((a, b) => a - b);
    return { contrast: (light + 0.05) / (dark + 0.05), likeness: total > 1 ? explained / total : 0 };
  }

  /** A fit for each square of about two letters, so that one hidden letter is not lost in a long text. */
  function fits(samples, box, side, screen) {
    const squares = Map.groupBy(samples, ({ x, y }) =>
      Math.floor((x - box[0] + MARGIN) / side) + 1000 * Math.floor((y - box[1] + MARGIN) / side),
    );
    const inked = (square) => square.filter(({ cover }) => cover > 0.4).length >= side / 2;
    return [...squares.values()].filter(inked).map((square) => fit(square, screen));
  }

  function brokenWord({ words, paragraph }) {
    const starts = paragraph.getLineMetrics().map((line) => line.startIndex);
    return starts.some((at) => at > 0 && /^[\p{Script=Latin}\d]{2}$/u.test(words.slice(at - 1, at + 1)));
  }

  function measure(mark, screen, scrolling) {
    const { text, matrix } = mark;
    const box = boxOf(mark);
    const whole = [0, 0, innerWidth, innerHeight];
    // What lies beyond the ends of a scroller that holds the text is not lost, and is measured once scrolled to.
    const scrolls = (clip) => scrolling.some((each) => clip.every((edge, side) => Math.abs(edge - each[side]) < 2));
    const scroller = mark.clips.findLastIndex(scrolls);
    const endless = ([left, , right]) => [left, -Infinity, right, Infinity];
    const around = scroller < 0 ? 0 : scroller + 2; // The window, the scroller and the clips between them.
    const clips = [whole, ...mark.clips].map((clip, at) => (at < around ? endless(clip) : clip));
    const [reachable, visible] = [clips.reduce(meet), mark.clips.reduce(meet, whole)];
    const size = text.size * Math.hypot(matrix[0], matrix[3]);
    const inView = meet(box, visible).every((edge, side, met) => side > 1 || edge < met[side + 2]);
    const samples = inView ? lettering(mark, box) : [];
    const inside = (clip, { x, y }) => holds(clip, x + 0.5, y + 0.5);
    const inner = visible.map((edge, side) => (side < 2 ? Math.ceil : Math.floor)(edge));
    const squares = fits(samples.filter((sample) => inside(inner, sample)), box, Math.ceil(size * 1.3), screen);
    const ink = samples.filter(({ cover }) => cover > 0.4);
    return {
      words: text.words,
      box: box.map(Math.round),
      size,
      in_view: inView,
      ellipsised: text.paragraph.didExceedMaxLines(),
      broken_word: brokenWord(text),
      missing_letters: String.fromCodePoint(...text.paragraph.unresolvedCodepoints()).trim(),
      cut_pixels: ink.filter((sample) => !inside(reachable, sample)).length,
      contrast: Math.min(21, ...squares.map((square) => square.contrast)),
      likeness: Math.min(1, ...squares.map((square) => square.likeness)),
    };
  }

  /** Whether a later shade lies over all that shows of a text, as behind a sheet or on a card that can't be played. */
  function shaded(mark, later) {
    const shown = mark.clips.reduce(meet, boxOf(mark));
    return later.some(({ fill, matrix }) => {
      const isShade = fill && fill.colour[3] > 0.4 && fill.colour[3] < 0.9;
      const over = isShade && meet(shown, drawnText.mapBox(matrix, fill.edges));
      return over && over.every((edge, side) => Math.abs(edge - shown[side]) < 1);
    });
  }

  function measureFrame() {
    const [screen, scrolling, { frame }] = [screenPixels(), scrollers(), drawnText];
    return frame
      .filter((mark, at) => mark.text?.words.trim() && !shaded(mark, frame.slice(at + 1)))
      .map((mark) => measure(mark, screen, scrolling));
  }

  const layout = () => drawnText.frame.map(({ text, matrix }) => text && [text.words, matrix]).join();

  /** Waits until Flutter has stopped drawing, or only draws texts where they were, as under a blinking caret. */
  async function still() {
    for (let idle = 0, unmoved = 0; idle < 3 && unmoved < 8; ) {
      const [frames, before] = [drawnText.frames, layout()];
      await nextFrame();
      idle = frames === drawnText.frames ? idle + 1 : 0;
      unmoved = before === layout() ? unmoved + 1 : 0;
    }
  }

  /** Turns the mouse's wheel over a scroller, and says whether anything moved. */
  async function scroll(box, pixels) {
    const before = layout();
    const turn = { clientX: (box[0] + box[2]) / 2, clientY: (box[1] + box[3]) / 2, bubbles: true };
    document.querySelector("flutter-view").dispatchEvent(new WheelEvent("wheel", { ...turn, deltaY: pixels }));
    for (let waited = 0; waited < 3 && layout() === before; waited++) await nextFrame();
    await nextFrame(); // A frame is shown just after it is drawn.
    return layout() !== before;
  }

  /** Whether a rectangle of a colour, as `#RRGGBB`, fills the window. */
  drawnText.isFilledWith = (hex) =>
    drawnText.frame.some(
      ({ fill, matrix }) =>
        fill?.colour.every((share, at) => Math.round(share * 255) === parseInt(`${hex}FF`.substr(1 + 2 * at, 2), 16)) &&
        drawnText.mapBox(matrix, fill.edges).join() === [0, 0, innerWidth, innerHeight].join(),
    );

  /** The measures of every text on the screen, and if it `scrolls`, from one end of each scroller to the other. */
  drawnText.read = async (scrolls) => {
    await still();
    const measures = measureFrame();
    if (!scrolls) return measures.filter((each) => each.in_view);
    for (const scroller of scrollers()) {
      const step = 0.9 * (scroller[3] - scroller[1]);
      while (await scroll(scroller, step)) measures.push(...measureFrame());
      await scroll(scroller, -1e6);
    }
    const seen = new Set(measures.filter((each) => each.in_view).map((each) => each.words));
    return measures.filter((each) => each.in_view || !seen.has(each.words));
  };
}
