/*! This page includes KaTeX, copyright 2013-2020 Khan Academy and other contributors, under the MIT licence, whose
terms are in the last script. */

import katex from "katex";

// MathML needs no fonts or style sheet. Without `trust`, no command makes a link or a picture.
window.typesetMath = (tex, holder, isDisplayed) =>
  katex.render(tex, holder, {
    output: "mathml",
    displayMode: isDisplayed,
    trust: false,
    strict: "ignore",
    maxSize: 20,
  });
