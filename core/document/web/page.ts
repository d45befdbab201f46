import MarkdownIt from "markdown-it";

document.body.textContent = new MarkdownIt().renderInline(document.title);
