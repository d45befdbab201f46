#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/sheet/xlsx/tabs.hpp"
#include "core/sheet/xlsx/zip.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kSchemas = "http://schemas.openxmlformats.org";
constexpr std::size_t kLastRow = 1'048'576;

/// The styles of cells are those of WorkbookColumn::Style, followed by a header's and a computed column's header's.
constexpr std::string_view kStylesheet =
    R"(<fonts count="4"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><i/><sz val="11"/><color rgb="FF595959"/><name val="Calibri"/></font>)"
    R"(<font><b/><i/><sz val="11"/><color rgb="FF595959"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="4"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>)"
    R"(<fill><patternFill patternType="solid"><fgColor rgb="FFDDEBF7"/></patternFill></fill>)"
    R"(<fill><patternFill patternType="solid"><fgColor rgb="FFEDEDED"/></patternFill></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="7"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"
    R"(<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">)"
    R"(<alignment wrapText="1"/></xf>)"
    R"(<xf numFmtId="0" fontId="2" fillId="3" borderId="0" xfId="0" applyFont="1" applyFill="1"/>)"
    R"(<xf numFmtId="10" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1"/>)"
    R"(<xf numFmtId="0" fontId="3" fillId="3" borderId="0" xfId="0" applyFont="1" applyFill="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";
constexpr int kHeaderStyle = 5;
constexpr int kComputedHeaderStyle = 6;

/// What XML cannot hold becomes an escape such as `_x0007_`, and so does the start of text that looks like one.
std::string with_escapes(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
    const char32_t value = scalar_at(text, at).value;
    size = scalar_at(text, at).size;
    const bool starts_escape = text.substr(at).starts_with("_x") && is_hex(peek(text, at + 2)) &&
                               peek(text, skip_while(text.substr(0, at + 6), at + 2, is_hex)) == '_';
    if (starts_escape || (value < ' ' && value != '\t' && value != '\n') || value == 0xFFFE || value == 0xFFFF) {
      escaped += fmt::format("_x{:04X}_", static_cast<std::uint32_t>(value));
    } else {
      append_scalar(escaped, value);
    }
  }
  return escape_xml(escaped);
}

std::string xml_part(std::string_view root, std::string_view schema, std::string_view content,
                     std::string_view attributes = "") {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?><{0} xmlns="{1}/{2}"{3}>{4}</{0}>)",
                     root, kSchemas, schema, attributes, content);
}

std::string main_part(std::string_view root, std::string_view content) {
  return xml_part(root, "spreadsheetml/2006/main", content,
                  fmt::format(R"( xmlns:r="{}/officeDocument/2006/relationships")", kSchemas));
}

/// Each is a type and a target. Their ids are rId1, rId2 and so on.
std::string relationships_part(const std::vector<std::pair<std::string, std::string>>& relationships) {
  std::string xml;
  std::size_t id = 0;
  for (const auto& [type, target] : relationships) {
    xml += fmt::format(R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", ++id,
                       kSchemas, type, target);
  }
  return xml_part("Relationships", "package/2006/relationships", xml);
}

int style_of(const WorkbookTab& tab, const WorkbookRow& row, const WorkbookCell& cell) {
  if (cell.column >= tab.columns.size()) return 0;
  const WorkbookColumn::Style style = tab.columns[cell.column].style;
  if (row.number > 1) return static_cast<int>(cell.is_set_apart ? WorkbookColumn::Style::Computed : style);
  return style == WorkbookColumn::Style::Computed ? kComputedHeaderStyle : kHeaderStyle;
}

std::string cells_xml(const WorkbookTab& tab) {
  std::string xml = "<sheetData>";
  const auto out = std::back_inserter(xml);
  for (const WorkbookRow& row : tab.rows) {
    fmt::format_to(out, R"(<row r="{}">)", row.number);
    for (const WorkbookCell& cell : row.cells) {
      fmt::format_to(out, R"(<c r="{}{}" s="{}")", column_letters(cell.column), row.number, style_of(tab, row, cell));
      if (cell.kind == WorkbookCell::Kind::Number) {
        fmt::format_to(out, "><v>{}</v></c>", cell.text);
      } else if (cell.kind == WorkbookCell::Kind::Truth) {
        fmt::format_to(out, R"( t="b"><v>{:d}</v></c>)", cell.text == "true");
      } else {
        fmt::format_to(out, R"( t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)", with_escapes(cell.text));
      }
    }
    xml += "</row>";
  }
  return xml + "</sheetData>";
}

bool has_notes(const WorkbookTab& tab) {
  return std::ranges::any_of(tab.columns, [](const WorkbookColumn& column) { return !column.note.empty(); });
}

std::string worksheet_xml(const WorkbookTab& tab) {
  if (tab.columns.empty()) return cells_xml(tab);
  std::string columns;
  std::vector<std::string> lists;
  for (std::size_t index = 0; index < tab.columns.size(); ++index) {
    const WorkbookColumn& column = tab.columns[index];
    columns +=
        fmt::format(R"(<col min="{0}" max="{0}" width="{1}" style="{2}" hidden="{3:d}" customWidth="1"/>)", index + 1,
                    std::max<std::size_t>(column.width, 4), static_cast<int>(column.style), column.width == 0);
    if (column.choices.empty()) continue;
    lists.push_back(fmt::format(R"(<dataValidation type="list" allowBlank="1" showErrorMessage="{0:d}" )"
                                R"(sqref="{1}2:{1}{2}"><formula1>{3}</formula1></dataValidation>)",
                                column.allows_only_choices, column_letters(index), kLastRow,
                                with_escapes(column.choices)));
  }
  const std::string area = fmt::format("A1:{}{}", column_letters(tab.columns.size() - 1), tab.rows.back().number);
  return fmt::format(
      R"(<dimension ref="{0}"/><sheetViews><sheetView workbookViewId="0">)"
      R"(<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews>)"
      R"(<cols>{1}</cols>{2}<autoFilter ref="{0}"/>{3})"
      R"(<ignoredErrors><ignoredError sqref="A1:A{4}" numberStoredAsText="1"/></ignoredErrors>{5})",
      area, columns, cells_xml(tab),
      lists.empty() ? ""
                    : fmt::format(R"(<dataValidations count="{}">{}</dataValidations>)", lists.size(), join(lists, "")),
      kLastRow, has_notes(tab) ? R"(<legacyDrawing r:id="rId1"/>)" : "");
}

std::string notes_xml(const WorkbookTab& tab) {
  std::string xml;
  for (std::size_t index = 0; index < tab.columns.size(); ++index) {
    if (tab.columns[index].note.empty()) continue;
    xml += fmt::format(R"(<comment ref="{}1" authorId="0"><text><t xml:space="preserve">{}</t></text></comment>)",
                       column_letters(index), with_escapes(tab.columns[index].note));
  }
  return fmt::format("<authors><author>opengdd-lsp</author></authors><commentList>{}</commentList>", xml);
}

/// Excel shows a note only if it has a box to be drawn in. `number` keeps the ids of each tab's boxes apart.
std::string note_boxes(const WorkbookTab& tab, std::size_t number) {
  constexpr std::size_t kIdsOfTab = 1024;
  std::string xml = fmt::format(
      R"(<xml xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" )"
      R"(xmlns:x="urn:schemas-microsoft-com:office:excel"><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{}"/>)"
      R"(</o:shapelayout><v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" )"
      R"(path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/><v:path o:connecttype="rect"/></v:shapetype>)",
      number);
  for (std::size_t index = 0; index < tab.columns.size(); ++index) {
    if (tab.columns[index].note.empty()) continue;
    xml += fmt::format(
        R"(<v:shape id="_x0000_s{}" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto" )"
        R"(style="position:absolute;margin-left:60pt;margin-top:2pt;width:240pt;height:96pt;visibility:hidden">)"
        R"(<v:fill color2="#ffffe1"/><v:textbox/><x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/>)"
        R"(<x:AutoFill>False</x:AutoFill><x:Row>0</x:Row><x:Column>{}</x:Column></x:ClientData></v:shape>)",
        (number * kIdsOfTab) + index + 1, index);
  }
  return xml + "</xml>";
}

}  // namespace

std::string column_range(std::string_view tab, std::size_t column, std::size_t first_row, std::size_t last_row) {
  return fmt::format("'{0}'!${1}${2}:${1}${3}", tab, column_letters(column), first_row, last_row);
}

std::string write_xlsx(const std::vector<WorkbookTab>& tabs) {
  constexpr std::string_view kOffice = "application/vnd.openxmlformats-officedocument";
  std::string types = fmt::format(
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/><Default Extension="vml" ContentType="{}.vmlDrawing"/>)",
      kOffice);
  std::vector<std::pair<std::string, std::string>> files{
      {"[Content_Types].xml", ""}, {"_rels/.rels", relationships_part({{"officeDocument", "xl/workbook.xml"}})}};
  const auto add = [&](const std::string& path, std::string_view type, std::string_view root, std::string_view xml) {
    types += fmt::format(R"(<Override PartName="/xl/{}" ContentType="{}.spreadsheetml.{}+xml"/>)", path, kOffice, type);
    files.emplace_back("xl/" + path, main_part(root, xml));
  };
  std::vector<std::pair<std::string, std::string>> parts;
  std::string sheets;
  std::string filters;
  for (const WorkbookTab& tab : tabs) {
    const std::size_t number = parts.size() + 1;
    parts.emplace_back("worksheet", fmt::format("worksheets/sheet{}.xml", number));
    add(parts.back().second, "worksheet", "worksheet", worksheet_xml(tab));
    sheets += fmt::format(R"(<sheet name="{0}" sheetId="{1}" state="{2}" r:id="rId{1}"/>)", with_escapes(tab.name),
                          number, tab.is_hidden ? "hidden" : "visible");
    if (tab.columns.empty()) continue;
    // LibreOffice finds the filters by this name.
    filters += fmt::format(
        R"(<definedName name="_xlnm._FilterDatabase" localSheetId="{}" hidden="1">'{}'!$A$1:${}${}</definedName>)",
        number - 1, with_escapes(tab.name), column_letters(tab.columns.size() - 1), tab.rows.back().number);
    if (!has_notes(tab)) continue;
    add(fmt::format("comments{}.xml", number), "comments", "comments", notes_xml(tab));
    files.emplace_back(fmt::format("xl/drawings/vmlDrawing{}.vml", number), note_boxes(tab, number));
    files.emplace_back(fmt::format("xl/worksheets/_rels/sheet{}.xml.rels", number),
                       relationships_part({{"vmlDrawing", fmt::format("../drawings/vmlDrawing{}.vml", number)},
                                           {"comments", fmt::format("../comments{}.xml", number)}}));
  }
  parts.emplace_back("styles", "styles.xml");
  add("styles.xml", "styles", "styleSheet", kStylesheet);
  add("workbook.xml", "sheet.main", "workbook",
      fmt::format("<bookViews><workbookView/></bookViews><sheets>{}</sheets><definedNames>{}</definedNames>", sheets,
                  filters));
  files.emplace_back("xl/_rels/workbook.xml.rels", relationships_part(parts));
  files.front().second = xml_part("Types", "package/2006/content-types", types);
  return write_zip(files);
}

}  // namespace opengdd
