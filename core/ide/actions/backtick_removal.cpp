#include "core/ide/actions/backtick_removal.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

void offer_backtick_removal(ActionList& actions, const Finding& finding) {
  if (finding.code != Code::ProseCitationDangling && finding.code != Code::ProseReferenceDangling) return;
  const Piece& piece = *finding.place.piece;
  const std::string_view text = piece.text();
  const Span token = finding.place.span;
  // The citation is right, and tuning.json only has its key in the wrong form.
  if (actions.view().has(kNestedKey, token.in(text))) return;
  for (const CodeSpan& code : code_spans(text)) {
    if (code.content != token) continue;
    actions.fix(finding, "Remove backticks",
                Change::of(piece.file->path, {code.outer.shifted(piece.offset()), std::string(token.in(text))}));
  }
}

void offer_file_mention(ActionList& actions, const Finding& finding) {
  if (looks_like_file_name(finding.place.in_file().in(finding.place.file().text())))
    offer_backtick_removal(actions, finding);
}

}  // namespace opengdd
