#include "core/format/addresses.hpp"

#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

class StepList {
 public:
  explicit StepList(std::string_view address) : address_(address) {}

  /// `name` and `written` are views into the address, and end at the same place.
  void add(const AnyKind& kind, std::string_view name) {
    add(kind, name, kind.has_owner ? after_last(name, '.') : name);
  }
  void add(const AnyKind& kind, std::string_view name, std::string_view written) {
    steps_.push_back({&kind, std::string(name), Span::within(address_, written)});
  }
  std::vector<AddressStep> take() { return std::move(steps_); }

 private:
  std::string_view address_;
  std::vector<AddressStep> steps_;
};

/// `text` up to the end of its view `part`.
std::string_view through(std::string_view text, std::string_view part) {
  return text.substr(0, Span::within(text, part).end);
}

void add_collection_steps(StepList& steps, std::string_view rest) {
  const auto parts = split(rest, '.');
  steps.add(kCollection, parts[0]);
  if (parts.size() > 1) steps.add(kRecord, through(rest, parts[1]));
  if (parts.size() > 2) {
    steps.add(kField, owned_name(parts[0], parts[2]), parts[2]);
    steps.add(kFieldValue, through(rest, parts[2]));
  }
}

/// §9.1: the whole remainder is tried as a palette first.
void add_palette_steps(StepList& steps, const View& view, std::string_view rest) {
  if (!contains(rest, ".") || view.has(kPalette, rest)) return steps.add(kPalette, rest);
  steps.add(kPalette, before_last(rest, '.'));
  steps.add(kColor, rest);
}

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
  return !contains("*+=)", {&lead, 1}) && !contains("*+=", {&next, 1});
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
  const auto is_path_char = [](char c) { return is_address_char(c) || !is_ascii(c) || contains("/:~%?#&", {&c, 1}); };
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

bool is_runtime_address(std::string_view token) { return token.starts_with(kRuntimeValue.prefix) && is_dotted(token); }

TokenClass classify_token(std::string_view dotted) {
  if (is_reserved_segment(before(dotted, '.'))) return TokenClass::MechanismPath;
  if (consists_of(dotted, [](char c) { return is_digit(c) || c == '.'; })) return TokenClass::Version;
  for (std::string_view rest = dotted; !rest.empty(); rest = after(rest, '.')) {
    if (is_reserved_extension(before(rest, '.'))) return TokenClass::FileMention;
  }
  return TokenClass::TuningCitation;
}

std::vector<AddressStep> steps_of(const View& view, std::string_view dotted) {
  const std::string_view head = before(dotted, '.');
  const std::string_view rest = after(dotted, '.');
  StepList steps(dotted);
  if (classify_token(dotted) == TokenClass::TuningCitation) {
    steps.add(kKey, dotted);
  } else if (head == "values" || head == "ranges") {
    steps.add(kKey, rest);
  } else if (head == "rules") {
    steps.add(kRule, rest);
  } else if (head == "clocks") {
    steps.add(kClock, rest);
  } else if (head == "runtime") {
    steps.add(kRuntimeValue, rest);
  } else if (head == "collections") {
    add_collection_steps(steps, rest);
  } else if (head == "palette") {
    add_palette_steps(steps, view, rest);
  } else if (head == "contracts") {
    steps.add(kAdoption, before(rest, '.'));
    if (contains(rest, ".")) steps.add(kContractValue, rest);
  } else if (is_direction_group(head) && !contains(rest, ".")) {
    steps.add(kDirectionEntry, dotted);
  }
  return steps.take();
}

void refer_to_steps(Check& check, const std::vector<AddressStep>& steps, std::string_view dotted, Span span, Use use) {
  for (const AddressStep& step : steps) {
    // An address with an escape in it has no exact place for its parts.
    const Span written = span.size() == dotted.size() ? step.span.shifted(span.begin) : span;
    check.refer(*step.kind, step.name, use, written, &step == &steps.back() ? span : Span());
  }
}

void refer_to_address(Check& check, std::string_view dotted, Span span, Use use) {
  refer_to_steps(check, steps_of(check, dotted), dotted, span, use);
}

void refer_to_address(Check& check, const JsonValue& string, Use use) {
  if (is_dotted(string.string)) refer_to_address(check, string.string, string.text_span(), use);
}

void refer_to_names_in_text(Check& check, const JsonValue& value) {
  for (const JsonValue& child : value.children) refer_to_names_in_text(check, child);
  if (!contains(value.string, ".")) return;
  JsonStringSource source(check.text(), value.span);
  for (const Span word : names_in_text(value.string)) {
    refer_to_address(check, word.in(value.string), source.span_of(word), Use::Text);
  }
}

}  // namespace opengdd
