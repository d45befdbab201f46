#include "core/format/review/suspicious_text.hpp"

#include "core/format/review/phrases.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kShortestHexRun = 64;
constexpr std::size_t kShortestBase64Run = 80;

bool is_base64_char(char c) { return is_word(c) || c == '+' || c == '/' || c == '-'; }

bool looks_like_base64(std::string_view run) {
  return run.size() >= kShortestBase64Run && std::ranges::any_of(run, is_lower) && std::ranges::any_of(run, is_upper) &&
         std::ranges::any_of(run, [](char c) { return is_digit(c) || c == '+' || c == '/'; });
}

bool has_bare_hex_run(std::string_view text, Span run) {
  for (std::size_t begin = run.begin; begin < run.end;) {
    const std::size_t end = skip_while(text, begin, is_hex);
    const bool is_digest = end - begin == kShortestHexRun && text.substr(0, begin).ends_with("sha256:") &&
                           std::ranges::none_of(Span(begin, end).in(text), is_upper);
    if (end - begin >= kShortestHexRun && !is_digest) return true;
    begin = end + 1;
  }
  return false;
}

bool is_local_host(std::string_view host) {
  if (host == "localhost" || host.starts_with("[::1]") || host.ends_with(".local") || host.ends_with(".internal"))
    return true;
  const auto parts = split(host, '.');
  if (parts.size() != 4 || !std::ranges::all_of(parts, is_number)) return false;
  const double second = parse_number(parts[1]);
  return is_one_of(parts[0], {"0", "10", "127"}) || host.starts_with("192.168.") || host.starts_with("169.254.") ||
         (parts[0] == "172" && second >= 16 && second <= 31);
}

/// `url` is in lower case, and `lead` is the text before it.
std::optional<SuspiciousLink> judge_link(std::string_view url, std::string_view lead, Span span) {
  const std::string_view scheme = before(url, ':');
  const bool is_markdown_target = lead.ends_with("](");
  const bool has_host = after(url, ':').starts_with("//");
  if (is_one_of(scheme, {"javascript", "vbscript", "data", "file", "ftp", "sftp", "smb", "ssh", "magnet"}) &&
      (has_host || is_markdown_target)) {
    return SuspiciousLink{span, "active-scheme",
                          "This link runs something, or opens a file, instead of showing a page."};
  }
  if (!has_host || (scheme != "http" && scheme != "https")) return std::nullopt;

  const std::string_view address = before(before(url.substr(scheme.size() + 3), '#'), '?');
  const std::string_view authority = before(address, '/');
  if (contains(authority, "@"))
    return SuspiciousLink{span, "credentials", "This link carries a user name or a password."};
  if (is_local_host(authority.starts_with('[') ? authority : before(authority, ':'))) {
    return SuspiciousLink{span, "local-network", "This link leads to the reader's own machine or network."};
  }
  if (contains(after(address, '/'), ".") &&
      is_one_of(after_last(address, '.'), {"exe", "msi", "bat", "cmd", "ps1", "sh", "dll", "scr", "vbs", "jar", "apk",
                                           "dmg", "pkg", "deb", "rpm"})) {
    return SuspiciousLink{span, "executable", "This link leads to a program."};
  }
  static const PhraseFinder kActions{"run|execute|download|install|fetch", "click here"};
  constexpr std::size_t kLongestLinkText = 200;
  const std::string_view link_text =
      after_last(lead.substr(lead.size() - std::min(lead.size(), kLongestLinkText)), '[');
  if (is_markdown_target && kActions.find(link_text))
    return SuspiciousLink{span, "action-text", "This link's text asks the reader to do something."};
  return std::nullopt;
}

}  // namespace

std::vector<Span> encoded_runs(std::string_view text) {
  std::vector<Span> runs;
  // A run that is long enough covers one of these probes.
  for (std::size_t probe = kShortestHexRun - 1; probe < text.size(); probe += kShortestHexRun) {
    if (!is_base64_char(text[probe])) continue;
    const std::size_t begin = skip_back_while(text, probe, is_base64_char);
    const Span run(begin, skip_while(text, probe, is_base64_char));
    if (run.size() >= kShortestHexRun && (has_bare_hex_run(text, run) || looks_like_base64(run.in(text))))
      runs.push_back(run);
    probe = run.end;
  }
  return runs;
}

std::vector<SuspiciousLink> suspicious_links(std::string_view text) {
  const auto is_url_char = [](char c) { return static_cast<unsigned char>(c) > ' ' && !contains("<>\"'`()", c); };
  std::vector<SuspiciousLink> links;
  for (std::size_t colon = text.find(':'); colon != kNotFound; colon = text.find(':', colon + 1)) {
    const std::size_t begin = skip_back_while(text, colon, is_alpha);
    const std::string_view lead = text.substr(0, begin);
    if (begin == colon || !(text.substr(colon).starts_with("://") || lead.ends_with("]("))) continue;
    const std::size_t run_end = skip_while(text, colon, is_url_char);
    std::size_t end = run_end;
    while (end > colon + 1 && contains(".,;!?", text.substr(end - 1, 1))) --end;
    const Span span(begin, end);
    if (const auto link = judge_link(ascii_lower(span.in(text)), lead, span)) links.push_back(*link);
    colon = run_end - 1;
  }
  return links;
}

}  // namespace opengdd
