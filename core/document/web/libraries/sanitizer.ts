/*! This page includes DOMPurify, copyright Cure53 and other contributors, under the Mozilla Public License 2.0
(mozilla.org/MPL/2.0). Its source is at github.com/cure53/DOMPurify. */

import purifier from "dompurify";

window.sanitize = (html, tags, attributes) =>
  purifier.sanitize(html, {
    ALLOWED_TAGS: [...tags, "#comment"],
    ALLOWED_ATTR: attributes,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    // An anchor may be called `images` or `links`. No id or name is copied into the page.
    SANITIZE_DOM: false,
    FORCE_BODY: true,
    RETURN_DOM_FRAGMENT: true,
  });
