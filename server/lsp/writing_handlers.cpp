// What helps while one types: hover and completion.

#include "core/ide/completion/completion.hpp"
#include "core/ide/hover/hover.hpp"
#include "protocol/results.hpp"
#include "server/lsp/handlers.hpp"

namespace opengdd {
namespace {

lsp::CompletionItem::Kind item_kind(Completion::Kind kind) {
  using Item = lsp::CompletionItem::Kind;
  switch (kind) {
    case Completion::Kind::Name: return Item::Variable;
    case Completion::Kind::Color: return Item::Color;
    case Completion::Kind::Field: return Item::Property;
    case Completion::Kind::Choice: return Item::EnumMember;
    case Completion::Kind::Function: return Item::Function;
    case Completion::Kind::Snippet: break;
  }
  return Item::Snippet;
}

lsp::Json completion_list(const Services& services, const File& file, const Completions& completions) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  const lsp::Range replaced = services.documents.range_of(file.buffer, completions.replaced);
  std::vector<lsp::CompletionItem> items;
  for (const Completion& completion : completions.items) {
    lsp::CompletionItem item{
        completion.label,
        lsp::known_kind(item_kind(completion.kind), supports.completion_kinds, lsp::CompletionItem::Kind::Text),
        completion.detail, supports.completion_label_details ? completion.detail : "", completion.help};
    // The mark sorts these above what an editor offers itself, such as `$schema`.
    item.sort_text = fmt::format("!{:03}", items.size());
    item.edit = {replaced, completion.text};
    if (completion.kind == Completion::Kind::Snippet) {
      // The client filters by the text that is replaced, such as `### A`, which the label does not start with.
      item.filter_text = std::string(completions.replaced.in(file.text())) + completion.label;
      if (supports.snippets) item.format = lsp::CompletionItem::Format::Snippet;
      if (!supports.snippets) item.edit.new_text = without_placeholders(completion.text);
    }
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", completions.may_grow}, {"items", items}};
}

}  // namespace

void add_hover(const Services& services, lsp::Json& capabilities) {
  capabilities["hoverProvider"] = true;
  services.on_file_request<lsp::PositionParams>(
      "textDocument/hover", [&](const Target& target, const lsp::PositionParams& params) {
        const TextBuffer& buffer = target.file.buffer;
        const bool is_markdown = services.client.supports.markdown_hover;
        const auto hover =
            hover_at(target.folder.shown(), target.file, services.documents.offset_of(buffer, params.position),
                     is_markdown ? Markup::Markdown : Markup::Plain);
        if (!hover) return lsp::Json();
        return wire::write(lsp::Hover{is_markdown ? "markdown" : "plaintext", hover->text,
                                      services.documents.range_of(buffer, hover->span)});
      });
}

void add_completion(const Services& services, lsp::Json& capabilities) {
  capabilities["completionProvider"]["triggerCharacters"] = {"`", ".", "[", "\"", ":"};
  services.on_file_request<lsp::PositionParams>("textDocument/completion", [&](const Target& target,
                                                                               const lsp::PositionParams& params) {
    const std::size_t offset = services.documents.offset_of(target.file.buffer, params.position);
    const ClosingQuote quote =
        services.client.supports.completes_past_cursor ? ClosingQuote::Rewritten : ClosingQuote::Kept;
    return completion_list(services, target.file, completions_at(target.folder.shown(), target.file, offset, quote));
  });
}

}  // namespace opengdd
