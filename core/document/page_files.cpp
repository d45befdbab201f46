#include "core/document/page_files.hpp"

#include <initializer_list>

namespace opengdd {
namespace {

constexpr std::initializer_list<char> kPageScript{
#include "core/document/page_script.inc"
};

constexpr std::initializer_list<char> kPageStyle{
#include "core/document/page_style.inc"
};

}  // namespace

std::string_view page_script() { return {kPageScript.begin(), kPageScript.size()}; }
std::string_view page_style() { return {kPageStyle.begin(), kPageStyle.size()}; }

}  // namespace opengdd
