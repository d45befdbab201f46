#include "tests/support/index_comparison.hpp"

#include "core/language/file_types.hpp"
#include "core/model/datum.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kUnsoundMark = "(unsound range)";

std::string place_text(const Place& place) {
  const Span span = place.in_file();
  return fmt::format("{}:{}-{}{}", place.file().path, span.begin, span.end,
                     is_sound_span(span, place.file().text()) ? "" : kUnsoundMark);
}

std::string finding_text(const Finding& finding) {
  std::string text = fmt::format("{} {} {} {} | {} {} {} {} {} {} {}", info_of(finding.code).id,
                                 static_cast<int>(finding.severity), place_text(finding.place), finding.message,
                                 Datum::data_of(finding).as_json(), finding.is_syntax_error, finding.is_dependent,
                                 finding.section, finding.twin ? info_of(*finding.twin).id : "", finding.filed_path,
                                 finding.filed_place ? place_text(*finding.filed_place) : "");
  for (const Note& note : finding.notes) text += fmt::format("\n  note {} {}", place_text(note.place), note.message);
  for (const SimpleFix& fix : finding.fixes) {
    text += fmt::format("\n  fix {} {} {}", fix.title, place_text({finding.place.piece, fix.edit.span}), fix.edit.text);
  }
  return text + '\n';
}

std::string findings_text(const File& file) {
  std::string text;
  for (const Finding* finding : findings_of(file)) text += finding_text(*finding);
  return text;
}

std::string results_text(KeptResults* results) {
  std::string text;
  if (results == nullptr) return text;
  for (const Finding& finding : results->findings()) text += finding_text(finding);
  for (const Declaration& declaration : results->declarations()) {
    text += fmt::format("declares {} at {}\n", declaration.symbol->name, place_text(declaration.place()));
  }
  for (const Reference& reference : results->references()) {
    text += fmt::format("refers to {} at {}\n", reference.symbol->name, place_text(reference.place()));
  }
  for (const Read& read : results->reads()) text += fmt::format("reads {}\n", read.symbol->name);
  return text;
}

bool is_same_symbol(const Symbol* a, const Symbol* b) {
  return a->kind == b->kind && a->name == b->name && a->use_counts == b->use_counts;
}

bool are_same_results(KeptResults* a, KeptResults* b) {
  if (a == nullptr || b == nullptr) return a == b;
  const auto same_read = [](const Read& x, const Read& y) {
    return is_same_symbol(x.symbol, y.symbol) && x.aspect == y.aspect;
  };
  const auto same_declaration = [](const Declaration& x, const Declaration& y) {
    return is_same_symbol(x.symbol, y.symbol) && x.span == y.span && (!x.fact || x.fact->equals(*y.fact));
  };
  const auto same_reference = [](const Reference& x, const Reference& y) {
    return is_same_symbol(x.symbol, y.symbol) && x.span == y.span && x.address == y.address && x.use == y.use;
  };
  return std::ranges::equal(a->reads(), b->reads(), same_read) &&
         std::ranges::equal(a->declarations(), b->declarations(), same_declaration) &&
         std::ranges::equal(a->references(), b->references(), same_reference) &&
         std::ranges::equal(a->findings(), b->findings(), {}, finding_text, finding_text);
}

bool has_sound_spans(KeptResults* results) {
  const auto is_sound = [](const auto& item) {
    return is_sound_span(item.place().in_file(), item.place().file().text());
  };
  return results == nullptr || (std::ranges::all_of(results->declarations(), is_sound) &&
                                std::ranges::all_of(results->references(), is_sound));
}

std::string side_by_side(std::string_view edited, std::string_view fresh) {
  return fmt::format("after the edits:\n{}\nbuilt afresh:\n{}", edited, fresh);
}

std::string piece_difference(const Piece& edited, const Piece& fresh) {
  if (edited.offset() != fresh.offset() || edited.size != fresh.size || edited.state_before != fresh.state_before ||
      (fresh.json && *edited.json != *fresh.json)) {
    return "a piece differs " + side_by_side(edited.text(), fresh.text());
  }
  for (std::size_t i = 0; i < fresh.tasks.size(); ++i) {
    KeptResults* ours = edited.tasks.at(i).results.get();
    KeptResults* theirs = fresh.tasks[i].results.get();
    if (!are_same_results(ours, theirs) || !has_sound_spans(ours)) {
      return fmt::format("check {} of the piece at {} gives {}", i, fresh.offset(),
                         side_by_side(results_text(ours), results_text(theirs)));
    }
  }
  return "";
}

std::string file_difference(const File& edited, const File& fresh) {
  std::string difference = piece_difference(edited.head, fresh.head);
  for (std::size_t i = 0; i < std::min(edited.pieces.size(), fresh.pieces.size()) && difference.empty(); ++i) {
    difference = piece_difference(*edited.pieces[i], *fresh.pieces[i]);
  }
  if (!difference.empty()) return difference;
  if (edited.pieces.size() != fresh.pieces.size()) return "the number of pieces differs";
  const std::string ours = findings_text(edited);
  const std::string theirs = findings_text(fresh);
  return ours == theirs && !contains(ours, kUnsoundMark) ? "" : "the findings are " + side_by_side(ours, theirs);
}

}  // namespace

bool is_sound_span(Span span, std::string_view text) {
  return span.begin <= span.end && span.end <= text.size() && !is_continuation(peek(text, span.begin)) &&
         !is_continuation(peek(text, span.end));
}

std::string difference_from_fresh(const Package& package) {
  Package fresh(classify_file, package.options());
  for (const auto& [path, text] : files_of(package)) put_file(fresh, path, text);
  fresh.update();
  if (package.files().size() != fresh.files().size()) return "the number of files differs";
  for (const auto& [path, file] : fresh.files()) {
    const std::string difference = file_difference(*package.file(path), *file);
    if (!difference.empty()) return fmt::format("In {}, {}", path, difference);
  }
  const std::size_t ours = package.graph().symbol_count();
  const std::size_t theirs = fresh.graph().symbol_count();
  return ours == theirs ? "" : fmt::format("There are {} symbols instead of {}", ours, theirs);
}

}  // namespace opengdd::testing
