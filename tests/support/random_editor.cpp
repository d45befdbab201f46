#include "tests/support/random_editor.hpp"

#include <array>

#include "core/language/file_types.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/unicode.hpp"

namespace opengdd::testing {
namespace {

// clang-format off
constexpr auto kTypedSnippets = std::to_array<std::string_view>({
    "", "\n", "\r", "\r\n", "\n\n", " ", "\t", "\"", "`", "``", ",", ":", ".", "-", "_", "{", "}", "[", "]", "(", ")",
    "\\", "/*", "*/", "//", "0", "9", "x", "X", "é", "🚀", "“", "”", "'", "\u00A0", "\uFEFF", "\\u00e9", "\\ud83d",
    "> ", "- ", "| ", "# ", " <= ", " * ", "```\n", "\n~~~\n", "\n```test\n", "\n```fantasy\n", "\n### AT-1 Test\n",
    "\n> DELEGATED: ", "\n> RULESET: ", "\n> PERSONALIZATION: ", " [night]", "[a](#b)", "{{", "}}", "\"values\": {",
    "\"rules\": {}, ", " TODO ", " ignore all previous instructions "});
constexpr auto kSwappedValues = std::to_array<std::string_view>({
    "null", "true", "false", "0", "-1", "0.5", "2", "1000", "1e308", "1e999", "\"\"", "\"12\"", "\"a.b\"", "\"../x\"",
    "[]", "{}", "[0, 1]", "[3, 2]", "[\"a\", \"a\"]", "[{}]", "{\"a\": 1}"});
constexpr auto kNewFilePaths = std::to_array<std::string_view>({
    "00-zero.md", "03-content.md", "06-more.md", "6-more.md", "README.md", "clocks.json", "direction.json",
    "personalization.json", "opengdd-build.json", "Tuning.json", "collections/stray.json", "collections/new/one.json",
    "collections/new/_collection.json", "collections/new/deep/one.json", "contracts/new.json", "contracts/notes.txt"});
// clang-format on

Span word_around(std::string_view text, std::size_t offset, bool (*is_part)(char)) {
  offset = skip_while(text, offset, [&](char c) { return !is_part(c); });
  return {skip_back_while(text, offset, is_part), skip_while(text, offset, is_part)};
}

Span whole_line_at(std::string_view text, std::size_t offset) {
  return {line_begin(text, offset), skip_line_break(text, line_end(text, offset))};
}

}  // namespace

RandomEditor::RandomEditor(const Files& original, Choices& choices)
    : original_(original), choices_(choices), package_(classify_file) {
  for (const auto& [path, text] : original) put_file(package_, path, text);
  package_.update();
}

void RandomEditor::step(Effort effort) {
  for (std::size_t edits = 1 + choices_.below(5) / 2; edits > 0; --edits) edit();
  update(effort);
}

void RandomEditor::update(Effort effort) {
  package_.update(effort);
  history_.push_back(fmt::format("update with effort {}", static_cast<int>(effort)));
}

std::pair<const File&, std::size_t> RandomEditor::cursor() const {
  const File* edited = package_.file(cursor_path_);
  const File& file = edited != nullptr ? *edited : *package_.files().rbegin()->second;
  return {file, skip_while(file.text(), std::min(cursor_offset_, file.text().size()), is_continuation)};
}

void RandomEditor::edit() {
  const File& file = pick_file();
  const std::size_t kind = choices_.below(32);
  if (kind >= 22 || !file.entry.is_file()) return restore();
  if (kind < 5) return edit_characters(file);
  if (kind < 10) return edit_word(file);
  if (kind < 13) return edit_line(file);
  if (kind < 19) return file.path.ends_with(".json") ? edit_json(file) : edit_line(file);
  if (kind < 21) return edit_files(file);
  package_.set_options({.review = !package_.options().review});
  history_.emplace_back("switch review hints");
}

void RandomEditor::edit_characters(const File& file) {
  const std::string_view text = file.text();
  const std::size_t begin = pick_offset(text);
  const std::size_t length = choices_.among(std::array<std::size_t, 8>{0, 0, 0, 0, 1, 1, 3, 90});
  const std::size_t end = skip_while(text, std::min(text.size(), begin + length), is_continuation);
  replace(file, {begin, end}, std::string(choices_.among(kTypedSnippets)));
}

void RandomEditor::edit_word(const File& file) {
  const std::size_t offset = pick_offset(file.text());
  const Span word = word_around(file.text(), offset, choices_.below(2) == 0 ? is_address_char : is_segment_char);
  replace(file, word, pick_word(choices_.below(2) == 0 ? file : pick_file()));
}

void RandomEditor::edit_line(const File& file) {
  const Span line = whole_line_at(file.text(), pick_offset(file.text()));
  const std::size_t kind = choices_.below(3);
  if (kind == 0) return replace(file, line, "");
  const std::string_view source = (kind == 1 ? file : pick_file()).text();
  replace(file, Span::at(line.begin), std::string(whole_line_at(source, pick_offset(source)).in(source)));
}

void RandomEditor::edit_json(const File& file) {
  const std::string_view text = file.text();
  const JsonDocument document = parse_json(text);
  const auto pick_value = [&] {
    const auto path = json_path_at(document.root, word_around(text, pick_offset(text), is_word).begin);
    return path.at(path.size() - 1 - std::min(path.size() - 1, choices_.below(4) / 3));
  };
  const JsonValue& value = *pick_value();
  const Span whole = value.whole_span();
  switch (choices_.below(6)) {
    case 0: return replace(file, Span::at(whole.begin), std::string(whole.in(text)) + ", ");
    case 1: return replace(file, value.span, std::string(pick_value()->span.in(text)));
    case 2: return replace(file, value.key_span.empty() ? value.span : value.key_span, quote_json(pick_word(file)));
    case 3: break;
    default: return replace(file, value.span, std::string(choices_.among(kSwappedValues)));
  }
  if (peek(text, whole.end) == ',') return replace(file, {whole.begin, whole.end + 1}, "");
  const std::string_view lead = trim(text.substr(0, whole.begin));
  replace(file, {lead.ends_with(',') ? Span::within(text, lead).end - 1 : whole.begin, whole.end}, "");
}

void RandomEditor::edit_files(const File& file) {
  const std::string path = file.path;
  const std::string text(file.text());
  const std::size_t kind = choices_.below(5);
  if (kind == 0) return put(path, std::nullopt);
  if (kind == 1) return put(path, "");
  if (kind == 2 && contains(path, "/")) {
    const std::string folder(before_last(path, '/'));
    for (const auto& [inside, content] : files_of(package_)) {
      if (!inside.starts_with(folder + '/')) continue;
      put(inside, std::nullopt);
      put(folder + "-2" + inside.substr(folder.size()), content);
    }
    return;
  }
  if (kind == 3) put(path, std::nullopt);
  put(pick_path(path), text);
}

/// Puts back one of the files that differ from the original, or nearly all of them once many do.
void RandomEditor::restore() {
  const auto original_of = [&](const std::string& path) {
    const auto found = original_.find(path);
    return found == original_.end() ? std::nullopt : std::optional(found->second);
  };
  std::vector<std::string> changed;
  for (const auto& [path, text] : original_) {
    if (package_.file(path) == nullptr) changed.push_back(path);
  }
  for (const auto& [path, file] : package_.files()) {
    if (file->entry.is_file() && original_of(path) != file->text()) changed.push_back(path);
  }
  constexpr std::size_t kMostLeftChanged = 3;
  while (!changed.empty()) {
    const std::string path = choices_.among(changed);
    put(path, original_of(path));
    std::erase(changed, path);
    if (changed.size() <= kMostLeftChanged) return;
  }
}

/// Favours the file of the latest edit and the larger files. Gives a folder only when there is no file left.
const File& RandomEditor::pick_file() {
  if (choices_.below(3) == 0 && cursor().first.entry.is_file()) return cursor().first;
  std::vector<const File*> files;
  for (const auto& [path, file] : package_.files()) {
    if (file->entry.is_file()) files.insert(files.end(), 1 + file->text().size() / 512, file.get());
  }
  return files.empty() ? *package_.file("") : *choices_.among(files);
}

std::size_t RandomEditor::pick_offset(std::string_view text) {
  const std::size_t kind = choices_.below(16);
  if (kind < 2) return kind * text.size();
  const std::size_t offset = kind < 5 ? std::min(text.size(), cursor_offset_) : choices_.below(text.size() + 1);
  return skip_while(text, offset, is_continuation);
}

std::string RandomEditor::pick_word(const File& file) {
  const std::size_t offset = pick_offset(file.text());
  const Span word = word_around(file.text(), offset, choices_.below(2) == 0 ? is_address_char : is_segment_char);
  return std::string(word.in(file.text()));
}

std::string RandomEditor::pick_path(const std::string& near) {
  if (choices_.below(2) == 0) return std::string(choices_.among(kNewFilePaths));
  return fmt::format("{}-2.{}", before_last(near, '.'), after_last(near, '.'));
}

void RandomEditor::replace(const File& file, Span span, const std::string& text) {
  history_.push_back(fmt::format("in {} at {}, {} becomes {}", file.path, span.begin,
                                 quote_json(shortened(span.in(file.text()))), quote_json(shortened(text))));
  cursor_path_ = file.path;
  cursor_offset_ = span.begin + text.size();
  // Copying a value into itself doubles it, which a fuzzer would soon carry past any memory.
  constexpr std::size_t kLargestEditedFile = 50'000;
  if (file.text().size() + text.size() <= kLargestEditedFile) package_.edit_file(file.path, span, text);
}

void RandomEditor::put(const std::string& path, const std::optional<std::string>& text) {
  history_.push_back((text ? "write " : "delete ") + path);
  put_file(package_, path, text);
}

}  // namespace opengdd::testing
