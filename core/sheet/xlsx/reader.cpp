#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "core/sheet/sheet_text.hpp"
#include "core/sheet/xlsx/number_formats.hpp"
#include "core/sheet/xlsx/tabs.hpp"
#include "core/sheet/xlsx/zip.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/syntax/xml.hpp"
#include "core/text/encoding.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using CellKind = WorkbookCell::Kind;

constexpr std::string_view kZipSignature = "PK\x03\x04";
/// Excel 97's container, in which later versions wrap a workbook that has a password.
constexpr std::string_view kCompoundSignature = "\xD0\xCF\x11\xE0";
constexpr std::string_view kGzipSignature = "\x1F\x8B";
constexpr std::size_t kMostTabs = 1'000;

Failure other_workbook_format(std::string_view what) {
  return {fmt::format("It is {}. In your spreadsheet program, save or export it as an Excel workbook (.xlsx).", what)};
}

Failure not_a_zip(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with(kGzipSignature)) return other_workbook_format("compressed, as a Gnumeric workbook is");
  return contains(bytes, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"sv)
             ? encrypted_workbook()
             : other_workbook_format("in the old format of Excel 97 (.xls)");
}

bool is_xml_true(std::string_view text) { return text == "1" || text == "true"; }

/// The column's index and the row's number, from `B3`.
std::optional<std::pair<std::size_t, std::size_t>> read_address(std::string_view address) {
  const std::size_t letters = skip_while(address, 0, is_alpha);
  const auto row = parse_unsigned(address.substr(letters));
  if (letters == 0 || letters > 3 || !row) return std::nullopt;
  std::size_t column = 0;
  for (const char letter : address.substr(0, letters))
    column = (column * 26) + static_cast<std::size_t>(to_lower(letter) - 'a' + 1);
  return std::pair<std::size_t, std::size_t>(column - 1, *row);
}

/// With a character for each `_x000D_`, and with LF for each line break.
std::string without_escapes(std::string_view escaped) {
  constexpr std::size_t kEscapeSize = 7;
  const std::string text = with_line_feeds(escaped);
  const auto unit_at = [&](std::size_t at) -> std::optional<char32_t> {
    if (peek(text, at) != '_' || peek(text, at + 1) != 'x' || peek(text, at + kEscapeSize - 1) != '_') return {};
    return parse_unsigned(std::string_view(text).substr(at + 2, 4), 16);
  };
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    const auto unit = unit_at(at);
    Scalar scalar = unit ? Scalar{*unit, kEscapeSize} : scalar_at(text, at);
    if (const char32_t low = unit_at(at + kEscapeSize).value_or(0);
        is_high_surrogate(scalar.value) && is_low_surrogate(low))
      scalar = {join_surrogates(scalar.value, low), 2 * kEscapeSize};
    append_scalar(plain, scalar.value);
    at += scalar.size;
  }
  return with_line_feeds(plain);
}

/// Of a shared or an inline string: its runs, without their phonetic guides.
std::string text_of_runs(const XmlNode& string) {
  std::string text;
  for (const XmlNode* child : xml_children(string)) {
    const XmlNode* run = element_name(*child) == "r" ? xml_child(*child, "t") : child;
    if (run != nullptr && element_name(*run) == "t") text += xml_text(*run);
  }
  return without_escapes(text);
}

struct Relationship {
  /// The last word of its type, which strict and transitional workbooks share.
  std::string type;
  std::string path;
};

/// `target` is relative to `folder`, unless it starts with a slash.
std::string path_of_target(std::string_view folder, std::string_view target) {
  std::string path(target.starts_with('/') ? "" : folder);
  for (const std::string_view step : split(target, '/')) {
    if (step == "..") path = std::string(before_last(path, '/'));
    if (!is_one_of(step, {"", ".", ".."})) path.append(path.empty() ? "" : "/").append(step);
  }
  return path;
}

/// The first failure stays, and makes every later step do nothing.
class XlsxReader {
 public:
  explicit XlsxReader(ZipReader zip) : zip_(std::move(zip)) {}

  Result<std::vector<WorkbookTab>> read() {
    if (zip_.has("content.xml")) return other_workbook_format("an OpenDocument file (.ods)");
    if (zip_.has("Index/Document.iwa") || zip_.has("Index.zip"))
      return other_workbook_format("a file of Apple's Numbers (.numbers)");
    if (zip_.has("xl/workbook.bin")) return other_workbook_format("a binary workbook (.xlsb)");
    std::string book = "xl/workbook.xml";
    for (const auto& [id, part] : relationships_of("")) {
      if (part.type == "officeDocument") book = part.path;
    }
    if (!zip_.has("_rels/.rels") && !zip_.has(book)) return Failure{"It is a ZIP archive that holds no workbook."};
    std::map<std::string, Relationship> parts = relationships_of(book);
    std::vector<std::string> ids;
    each_in(book, {"sheet", "workbookPr", "calcPr"}, [&](const XmlNode& node) {
      starts_in_1904_ = starts_in_1904_ || is_xml_true(xml_attribute(node, "date1904"));
      awaits_calculation_ = awaits_calculation_ || is_xml_true(xml_attribute(node, "fullCalcOnLoad"));
      if (element_name(node) != "sheet") return;
      if (tabs_.size() == kMostTabs) return fail({fmt::format("A workbook can have at most {} tabs.", kMostTabs)});
      tabs_.push_back(
          {without_escapes(xml_attribute(node, "name")), !is_one_of(xml_attribute(node, "state"), {"", "visible"})});
      ids.emplace_back(xml_attribute(node, "id"));
    });
    if (tabs_.empty()) fail({"It is a document that is no workbook."});
    for (const auto& [id, part] : parts) {
      if (part.type == "styles") read_styles(part.path);
      if (part.type == "sharedStrings" && zip_.has(part.path)) read_strings(part.path);
    }
    for (std::size_t index = 0; index < tabs_.size(); ++index) {
      if (!tabs_[index].is_hidden) read_tab(parts[ids[index]].path, tabs_[index]);
    }
    return outcome_.map([&] { return std::move(tabs_); });
  }

 private:
  void fail(const Failure& failure) {
    if (outcome_) outcome_ = failure;
  }

  void each_in(const std::string& path, std::initializer_list<std::string_view> names,
               const std::function<void(const XmlNode&)>& visit) {
    if (!outcome_) return;
    auto bytes = zip_.read(path);
    if (!bytes) return fail(bytes.error());
    const auto parsed = for_each_xml_element(decode_text(*std::move(bytes)).text, names, [&](const XmlNode& node) {
      visit(node);
      return outcome_.has_value();
    });
    if (!parsed) fail(damaged_workbook(fmt::format("in its part {}, {}", shortened(path), parsed.error().reason)));
  }

  /// By id. The archive's own are those of the empty path.
  std::map<std::string, Relationship> relationships_of(std::string_view path) {
    const std::string_view folder = before_last(path, '/');
    const std::string list = fmt::format("{}/_rels/{}.rels", folder, after_last(path, '/'));
    std::map<std::string, Relationship> parts;
    if (!zip_.has(list)) return parts;
    each_in(list, {"Relationship"}, [&](const XmlNode& node) {
      parts[std::string(xml_attribute(node, "Id"))] = {std::string(after_last(xml_attribute(node, "Type"), '/')),
                                                       path_of_target(folder, xml_attribute(node, "Target"))};
    });
    return parts;
  }

  void read_styles(const std::string& path) {
    std::map<std::size_t, NumberFormat> defined;
    const auto id_of = [](const XmlNode* node) { return parse_unsigned(xml_attribute(*node, "numFmtId")).value_or(0); };
    each_in(path, {"numFmts", "cellXfs"}, [&](const XmlNode& list) {
      for (const XmlNode* node : xml_children(list)) {
        if (element_name(*node) == "numFmt")
          defined[id_of(node)] = format_with_code(xml_attribute(*node, "formatCode"));
        if (element_name(*node) == "xf")
          formats_.push_back(defined.contains(id_of(node)) ? defined[id_of(node)] : built_in_format(id_of(node)));
      }
    });
  }

  void read_strings(const std::string& path) {
    each_in(path, {"si"}, [&](const XmlNode& node) {
      strings_.push_back(text_of_runs(node));
      if (strings_.size() > kMostWorkbookCells) fail(workbook_is_too_large());
    });
  }

  void read_tab(const std::string& path, WorkbookTab& tab) {
    std::size_t number = 0;
    each_in(path, {"row", "mergeCell"}, [&](const XmlNode& node) {
      if (element_name(node) == "row") {
        number = parse_unsigned(xml_attribute(node, "r")).value_or(number + 1);
        return read_row(node, number, tab);
      }
      const auto first = read_address(before(xml_attribute(node, "ref"), ':'));
      const auto last = read_address(after(xml_attribute(node, "ref"), ':'));
      if (first && last) tab.merges.push_back({first->second, last->second, first->first, last->first});
      count_cell(0);
    });
    std::ranges::stable_sort(tab.rows, {}, &WorkbookRow::number);
    if (awaits_calculation_) doubt_zero_results(tab);
  }

  void read_row(const XmlNode& node, std::size_t number, WorkbookTab& tab) {
    WorkbookRow row{number};
    std::size_t column = 0;
    for (const XmlNode* child : xml_children(node)) {
      if (element_name(*child) != "c" || !outcome_) continue;
      if (const auto address = read_address(xml_attribute(*child, "r"))) std::tie(column, row.number) = *address;
      auto cell = read_cell(*child);
      if (!cell) {
        return fail(damaged_workbook(
            fmt::format("cell {}{} of `{}` cannot be read", column_letters(column), row.number, shortened(tab.name))));
      }
      cell->column = column++;
      if (cell->text.empty()) continue;
      count_cell(cell->text.size());
      row.cells.push_back(*std::move(cell));
    }
    if (!row.cells.empty()) tab.rows.push_back(std::move(row));
  }

  /// One shared string can stand in any number of cells, so the archive's own limit does not bound their text.
  void count_cell(std::size_t size) {
    text_bytes_ += size;
    if (++cells_ > kMostWorkbookCells || text_bytes_ > kMostUnpackedBytes) fail(workbook_is_too_large());
  }

  std::optional<WorkbookCell> read_cell(const XmlNode& node) const {
    const std::string_view type = xml_attribute(node, "t");
    const XmlNode* formula = xml_child(node, "f");
    const XmlNode* holder = xml_child(node, "v");
    const std::string value = holder == nullptr ? "" : xml_text(*holder);
    // LibreOffice saves every truth value as a formula.
    const bool is_formula = formula != nullptr && !is_one_of(formula->value(), {"TRUE()", "FALSE()"});
    const auto cell = [&](CellKind kind, std::string_view text) {
      return WorkbookCell{0, kind, std::string(text), is_formula};
    };
    if (const XmlNode* string = xml_child(node, "is")) return cell(CellKind::Text, text_of_runs(*string));
    if ((type == "str" || type == "inlineStr") && holder != nullptr)
      return cell(CellKind::Text, without_escapes(value));
    if (trim(value).empty()) return cell(CellKind::Error, formula == nullptr ? "" : kNoResult);
    if (type == "b") return cell(CellKind::Truth, is_xml_true(trim(value)) ? "true" : "false");
    if (type == "e") return cell(CellKind::Error, is_surely_error_value(value) ? value : "#VALUE!");
    if (type == "d") return cell(CellKind::Date, contains(value, "T00:00:00") ? before(value, 'T') : value);
    if (type == "s") {
      const std::size_t index = parse_unsigned(trim(value)).value_or(strings_.size());
      return index < strings_.size() ? std::optional(cell(CellKind::Text, strings_[index])) : std::nullopt;
    }
    const auto spelling = json_spelling_of_number(value, DecimalMark::Point);
    if (!spelling) return std::nullopt;
    const double number = parse_number(*spelling);
    const std::size_t style = parse_unsigned(xml_attribute(node, "s")).value_or(0);
    const NumberFormat format = style < formats_.size() ? formats_[style] : NumberFormat::Plain;
    if (const auto date = date_or_time_of(number, format, starts_in_1904_)) return cell(CellKind::Date, *date);
    return WorkbookCell{0, CellKind::Number, is_formula ? format_result(number) : format_number(number), is_formula,
                        format == NumberFormat::Fraction};
  }

  /// A program that cannot calculate, such as XlsxWriter, saves 0 for every formula.
  static void doubt_zero_results(WorkbookTab& tab) {
    std::vector<WorkbookCell*> formulas;
    for (WorkbookRow& row : tab.rows) {
      for (WorkbookCell& cell : row.cells) {
        if (cell.is_formula && cell.text != "0") return;
        if (cell.is_formula) formulas.push_back(&cell);
      }
    }
    for (WorkbookCell* cell : formulas) *cell = {cell->column, CellKind::Error, std::string(kNoResult), true};
  }

  ZipReader zip_;
  Result<> outcome_;
  std::vector<WorkbookTab> tabs_;
  std::vector<std::string> strings_;
  /// By style.
  std::vector<NumberFormat> formats_;
  bool starts_in_1904_ = false;
  bool awaits_calculation_ = false;
  std::size_t cells_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace

bool is_workbook(std::string_view bytes) {
  return bytes.starts_with(kZipSignature) || bytes.starts_with(kCompoundSignature) || bytes.starts_with(kGzipSignature);
}

Result<std::vector<WorkbookTab>> read_xlsx(std::string_view bytes) {
  if (!bytes.starts_with(kZipSignature)) return not_a_zip(bytes);
  return ZipReader::open(bytes).and_then([](ZipReader zip) { return XlsxReader(std::move(zip)).read(); });
}

}  // namespace opengdd
