#pragma once

// Windows only: its API takes UTF-16.

#include <windows.h>

#include <string>
#include <string_view>

namespace opengdd {

inline std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                       static_cast<int>(wide.size()));
  wide.resize(static_cast<std::size_t>(size));
  return wide;
}

inline std::string from_wide(std::wstring_view wide) {
  std::string text(wide.size() * 3, '\0');
  const int size = WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                       static_cast<int>(text.size()), nullptr, nullptr);
  text.resize(static_cast<std::size_t>(size));
  return text;
}

}  // namespace opengdd
