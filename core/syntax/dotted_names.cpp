#include "core/syntax/dotted_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Whether a run of text with slashes in it is a path or a URL, and no division.
bool is_path(std::string_view text, Span span) {
  const std::string_view run = span.in(text);
  const std::vector<std::string_view> parts = split(run.substr(0, run.find_last_not_of(".:?") + 1), '/');
  if (parts.size() < 2) return false;
  const auto is_file_or_site = [](std::string_view part) { return contains(part, ".") && is_file_or_site_name(part); };
  if (contains(run, ":/") || run.starts_with("www.") || std::ranges::any_of(parts, is_file_or_site)) return true;
  if (parts.size() > 2 && parts.back().empty()) return true;
  if (is_dotted(parts[0]) || is_number(parts[0])) return false;
  // `far/dash.speed` starts at a folder, unless more arithmetic stands beside it.
  const char lead = peek(text, skip_back_while(text, span.begin, is_blank) - 1);
  const char next = peek(text, skip_while(text, span.end, is_blank));
  return !contains("*+=)", lead) && !contains("*+=", next);
}

/// §4: the revision that the specification records for a reserved first segment.
std::string_view revision_reserving(std::string_view segment) {
  if (is_one_of(segment, {"palette", "collections"})) return "0.6";
  return is_one_of(segment, {"values", "ranges", "rules", "runtime", "colors", "contrast", "timing"}) ? "0.7" : "0.9";
}

}  // namespace

bool is_direction_group(std::string_view segment) {
  return is_one_of(segment, {"pillars", "mood", "anti", "must_keep", "colors", "contrast", "timing"});
}

bool is_promise(std::string_view address) { return is_one_of(before(address, '.'), {"colors", "contrast", "timing"}); }

bool looks_like_file_name(std::string_view dotted) {
  static const std::vector<std::string_view> kExtensions = split(
      "aiff anim apk ase aseprite asset avi bank blend bmp bytes cfg controller cpp cs css csv dae dds dll docx exe "
      "exr "
      "fbx flac fnt gd gdshader gif glb glsl gltf gml godot hdr hlsl hpp htm html ico ini jpeg jpg js json kra ktx "
      "ldtk log lua mat md meta mov mp3 mp4 mtl obj ogg ogv otf p8 pck pdf png prefab psb psd py rpy scn shader "
      "shadergraph svg tga tif tiff tmj tmx toml tres ts tscn tsv tsx ttf txt uasset umap unity unitypackage uplugin "
      "uproject uss uxml vox wasm wav webm webp wgsl woff woff2 xcf xlsx xml yaml yarn yml yy yyp zip",
      ' ');
  return is_among(ascii_lower(after_last(dotted, '.')), kExtensions);
}

bool is_file_or_site_name(std::string_view dotted) {
  return looks_like_file_name(dotted) || is_one_of(ascii_lower(after_last(dotted, '.')), {"com", "org", "net", "io"});
}

std::vector<Span> names_in_text(std::string_view text) {
  std::vector<Span> names = dotted_words(text);
  if (names.empty() || !contains(text, "/")) return names;
  const auto is_path_char = [](char c) { return is_address_char(c) || !is_ascii(c) || contains("/:~%?#&", c); };
  Span run;
  bool is_in_path = false;
  std::erase_if(names, [&](Span name) {
    if (!run.covers(name)) {
      run = {skip_back_while(text, name.begin, is_path_char), skip_while(text, name.end, is_path_char)};
      is_in_path = is_path(text, run);
      // A URL goes on to the next blank.
      if (is_in_path && contains(run.in(text), ":/"))
        run = {run.begin, std::min(text.find_first_of(" \t\r\n", run.end), text.size())};
    }
    return is_in_path;
  });
  return names;
}

bool is_reserved_segment(std::string_view segment) {
  return is_direction_group(segment) ||
         is_one_of(segment, {"values", "ranges", "rules", "runtime", "clocks", "manifest", "build", "contracts",
                             "palette", "collections"});
}

bool is_reserved_extension(std::string_view segment) { return segment == "json" || segment == "md"; }

TokenClass classify_token(std::string_view dotted) {
  if (is_reserved_segment(before(dotted, '.'))) return TokenClass::MechanismPath;
  if (consists_of(dotted, [](char c) { return is_digit(c) || c == '.'; })) return TokenClass::Version;
  for (std::string_view rest = dotted; !rest.empty(); rest = after(rest, '.')) {
    if (is_reserved_extension(before(rest, '.'))) return TokenClass::FileMention;
  }
  return TokenClass::TuningCitation;
}

std::string key_grammar_fault(std::string_view key) {
  if (is_dotted(key)) {
    return classify_token(key) == TokenClass::Version ? "A key cannot be digits alone, because prose could not cite it."
                                                      : "";
  }
  if (is_segment(key)) return "A key has two or more parts joined by dots, as in `dash.speed`.";
  return "A key's parts are joined by single dots and hold only the letters a to z, digits, `_` and `-`, with no "
         "hyphen at either end.";
}

std::vector<std::string> reserved_word_faults(std::string_view key) {
  std::vector<std::string> faults;
  if (const std::string_view head = before(key, '.'); is_reserved_segment(head)) {
    faults.push_back(fmt::format(
        "OpenGDD reserves the first part `{}` (as of format {}). Start the key another way, as in `feel.{}`.", head,
        revision_reserving(head), shortened(after(key, '.'))));
  }
  const auto segments = split(key, '.');
  if (const auto found = std::ranges::find_if(segments, is_reserved_extension); found != segments.end()) {
    faults.push_back(
        fmt::format("No part of a key can be `{}`, because prose would read the key as a file name.", *found));
  }
  return faults;
}

bool is_legal_key(std::string_view key) { return is_dotted(key) && classify_token(key) == TokenClass::TuningCitation; }

}  // namespace opengdd
