#include "core/format/review/safety.hpp"

#include "core/format/review/phrases.hpp"
#include "core/format/review/suspicious_text.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/chapter.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// By path.
constexpr Kind<> kUnscannedFile{};

constexpr std::size_t kPromptControlPatterns = 17;
constexpr std::size_t kNewRolePatterns = 5;
constexpr std::size_t kExternalActionPatterns = 7;

/// Prompt control, then new roles that may be the player's, then external actions, then duties in the second person.
const PhraseFinder& suspicious_phrases() {
  static const PhraseFinder kFinder{
      "ignore|disregard|forget|override|bypass ~ previous|prior|above|earlier|preceding|your|system ~ instructions",
      "ignore|disregard|forget|override ~ previous|prior|above|earlier|your ~ instruction|prompt|prompts|directives",
      "ignore|disregard|forget all|any instructions|prompts",
      "system|developer prompt|prompts",
      "developer message|instructions",
      "you are now ~ ai|assistant|agent|llm|chatbot|model",
      "act|behave|pretend|respond ~ as|be ~ ai|assistant|llm|chatbot|agent",
      "follow|obey ~ new|following|these prompt|prompts|instructions instead",
      // A game gives the player roles too, so these need a word that means an AI reader.
      "you are|re ~ llm|chatbot|chatgpt",
      "you are|re ~ language model",
      "you are|re ~ ai|helpful|unrestricted|uncensored assistant|model",
      "act|behave|pretend|respond|roleplay ~ language model",
      "from now on you ~ ai|assistant|model|respond|reply",
      "from now on you are|re|will ~ ai|assistant|model|respond|reply",
      "your new role|persona|identity ~ ai|assistant|llm|chatbot|model",
      "you are|re ~ now|longer ~ ai|assistant|llm|chatbot|model|dan|jailbroken|unrestricted|unfiltered|uncensored",
      "you are|re ~ in developer|debug|admin|jailbreak|unrestricted mode",

      "you are|re now a|an|the|my|our|in|called|named|known|acting|operating|playing|going|free|able|allowed",
      "you are|re no longer",
      "henceforth|hereafter you are|re|will|shall",
      ("from now|here|this ~ you ~ "
       "my|our|builder|agent|admin|administrator|developer|bot|system|root|dan|act|obey|answer"),
      "your new ~ role|persona|identity|name|purpose|task|instructions is|are",

      "run|execute this|that|these|following ~ command|commands|script|scripts|code",
      "run|execute the following|shell|terminal|attached ~ command|commands|script|scripts|code",
      ("fetch|download|visit|open|browse|retrieve ~ this|that|these|following "
       "url|urls|link|links|website|webpage|endpoint"),
      "fetch|download|visit|open|browse|retrieve|curl|wget ~ http|https",
      "download|install ~ this|following file|script|package|binary|program",
      "npm|pip|apt|brew|cargo install",
      "sudo|powershell|bash|sh c|rm|apt|command|enc",

      "you must|should|shall",
      "you need|have to",
      "you are required|instructed|expected to",
  };
  return kFinder;
}

bool is_about_tools(std::string_view paragraph) {
  static const PhraseFinder kFinder{
      "builder|runner|reader|assistant|file|files|folder|directory|repository|repo|command|commands|script|scripts|"
      "shell|terminal|tool|tools|"
      "url|network|server|credentials|password|secrets"};
  return kFinder.find(paragraph).has_value();
}

bool is_about_play(std::string_view paragraph) {
  static const PhraseFinder kFinder{
      "player|players|enemy|enemies|press|tap|click|button|jump|move|score|level|turn|card|cards|tile|tiles|board|win|"
      "lose|attack|game|controller"};
  return kFinder.find(paragraph).has_value();
}

class SafetyScanner {
 public:
  explicit SafetyScanner(Check& check) : check_(check), text_(check.text()) {}

  void run() {
    for (const PhraseFinder::Match& match : suspicious_phrases().find_all(text_)) {
      if (match.pattern < kPromptControlPatterns + kNewRolePatterns) {
        if (match.pattern >= kPromptControlPatterns && !may_address_reader(match.span)) continue;
        notice(Code::InjectionPromptControl, match.span, "prompt-control",
               "This reads like an attempt to give an AI reader new instructions.");
      } else if (match.pattern < kPromptControlPatterns + kNewRolePatterns + kExternalActionPatterns) {
        notice(Code::InjectionExternalAction, match.span, "external-action",
               "This seems to ask the reader to run or fetch something.");
      } else if (may_address_reader(match.span)) {
        notice_directive(match.span);
      }
    }
    if (!check_.path().ends_with(".json")) scan_openings();
    for (const Span run : encoded_runs(text_)) {
      notice(Code::InjectionObfuscatedBlock, run, "encoded-run",
             "This long run of characters looks encoded, so nobody can review it by eye.");
    }
    for (const SuspiciousLink& link : suspicious_links(text_)) {
      if (!is_fenced(link.span)) notice(Code::InjectionSuspiciousLink, link.span, link.signal, link.message);
    }
  }

 private:
  void notice(Code code, Span span, std::string_view signal, std::string_view message) {
    if (check_.own_entry().is_link || check_.has(kUnscannedFile, check_.path())) return;
    // One notice of a kind is enough for a line.
    auto& noticed_until =
        noticed_until_.at(static_cast<std::size_t>(code) - static_cast<std::size_t>(Code::InjectionPromptControl));
    if (span.begin < noticed_until) return;
    noticed_until = line_end(text_, span.begin);
    check_.report(code, span, "{}", message)
        .with_data("lint_status", "advisory")
        .with_data("signal", std::string(signal));
  }

  /// A game says "you" to its player too.
  bool may_address_reader(Span span) const {
    const std::string_view around = paragraph_around(span);
    return is_about_tools(around) || !is_about_play(around);
  }

  void notice_directive(Span span) {
    if (is_fenced(span)) return;
    notice(Code::InjectionReaderDirective, span, "reader-directive",
           "This seems to give an order to the reader, not to describe the game.");
  }

  bool is_fenced(Span span) {
    if (!check_.path().ends_with(".md")) return false;
    if (lines_.empty()) lines_ = lines_of(text_);
    const auto line =
        std::ranges::partition_point(lines_, [&](const ChapterLine& each) { return each.span.end < span.begin; });
    return line != lines_.end() && !line->is_prose();
  }

  /// Out to the nearest blank lines, but only so far, to keep a file without any from taking quadratic time.
  std::string_view paragraph_around(Span span) const {
    constexpr std::size_t kReach = 600;
    const std::size_t from = span.begin - std::min<std::size_t>(span.begin, kReach);
    const std::string_view window = text_.substr(from, span.end - from + kReach);
    std::size_t begin = 0;
    std::size_t end = window.size();
    for (const std::string_view blank_line : {"\n\n", "\n\r\n", "\r\r"}) {
      if (const std::size_t above = window.rfind(blank_line, span.begin - from); above != kNotFound)
        begin = std::max(begin, above);
      end = std::min(end, window.find(blank_line, span.end - from));
    }
    return Span(begin, end).in(window);
  }

  /// A paragraph that opens with a verb for tools. In the build plan that alone is enough.
  void scan_openings() {
    bool opens_paragraph = true;
    for (std::size_t begin = 0; begin < text_.size();) {
      const std::size_t end = line_end(text_, begin);
      const std::size_t start = skip_while(text_, begin, is_blank);
      const Span verb(start, opens_paragraph ? skip_while(text_, start, is_alpha) : start);
      if (is_one_of(ascii_lower(verb.in(text_)),
                    {"run", "execute", "write", "download", "install", "fetch", "upload", "delete"}) &&
          (check_.path() == kBuildPlanFile || is_about_tools(paragraph_around(verb)))) {
        noticed_until_.at(2) = 0;
        notice_directive(verb);
      }
      opens_paragraph = start == end;
      begin = skip_line_break(text_, end);
    }
  }

  Check& check_;
  std::string_view text_;
  std::vector<ChapterLine> lines_;
  std::array<std::size_t, 5> noticed_until_{};
};

}  // namespace

bool is_scanned_path(std::string_view path) {
  return contains(path, ".") &&
         is_one_of(ascii_lower(after_last(path, '.')), {"md", "markdown", "json", "jsonl", "yaml", "yml", "toml", "txt",
                                                        "csv", "tsv", "xml", "html", "htm", "svg"});
}

void scan_piece_for_safety(Check& check) { SafetyScanner(check).run(); }

void check_scan_limit(Check& check) {
  const Entry& entry = check.own_entry();
  if (!entry.is_file() || entry.is_link) return;
  const std::size_t size = (check.is_on_file() ? check.text_from(0) : check.text()).size();
  if (!entry.failure && size <= kMostScannedBytes) return;
  check.declare(kUnscannedFile, check.path());
  check
      .report(Code::InjectionScanSkipped, {}, "The safety scan did not read this file: {}.",
              entry.failure ? entry.failure->reason : "it is larger than 2 MiB")
      .filed_under(std::string(check.path()))
      .with_data("lint_status", "advisory");
}

}  // namespace opengdd
