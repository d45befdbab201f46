#ifdef _WIN32

#include <fmt/format.h>

#include <algorithm>

#include "server/native/disk.hpp"
#include "server/native/wide_text.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

using WindowsHandle = std::unique_ptr<void, BOOL(WINAPI*)(HANDLE)>;

WindowsHandle owned_handle(HANDLE handle, BOOL(WINAPI* close)(HANDLE)) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, close};
}

/// A bare `C:` would mean that drive's current folder. The prefix lifts the limit of 260 characters.
std::wstring native_path(const std::string& path) {
  constexpr std::size_t kLongPath = 240;
  std::wstring wide = to_wide(path.ends_with(':') ? path + '/' : path);
  std::ranges::replace(wide, L'/', L'\\');
  if (wide.size() <= kLongPath) return wide;
  if (wide.starts_with(L"\\\\")) return L"\\\\?\\UNC" + wide.substr(1);
  return wide[1] == L':' ? L"\\\\?\\" + wide : wide;
}

/// Shares everything, so that the user can save or delete the file meanwhile.
WindowsHandle open_shared(const std::string& path, DWORD access, DWORD flags = 0) {
  return owned_handle(
      CreateFileW(native_path(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr),
      CloseHandle);
}

Failure last_windows_error() {
  const DWORD error = GetLastError();
  if (error == ERROR_ACCESS_DENIED) return {"permission denied"};
  return {error == ERROR_SHARING_VIOLATION ? "another program has locked it" : fmt::format("Windows error {}", error)};
}

template <typename Info>
Stamp stamp_of_info(const Info& info) {
  return {info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime, info.nFileSizeLow,
          info.ftCreationTime.dwLowDateTime};
}

/// A OneDrive placeholder is a reparse point too, but only links and junctions stand for another name.
template <typename Info>
FileStatus status_of_info(const Info& info, DWORD reparse_tag) {
  const auto has = [&](DWORD attribute) { return (info.dwFileAttributes & attribute) != 0; };
  if (has(FILE_ATTRIBUTE_REPARSE_POINT) && IsReparseTagNameSurrogate(reparse_tag))
    return {Entry::Type::Special, true, stamp_of_info(info)};
  const FILETIME& created = info.ftCreationTime;
  return {has(FILE_ATTRIBUTE_DIRECTORY) ? Entry::Type::Folder : Entry::Type::File, false, stamp_of_info(info),
          (std::uint64_t{created.dwHighDateTime} << 32U) | created.dwLowDateTime, has(FILE_ATTRIBUTE_READONLY)};
}

/// What a search finds is the folder's copy of a file's size and times, which NTFS brings up to date only later.
/// Asking for no access neither disturbs another program nor downloads a placeholder.
std::optional<FileStatus> status_by_handle(const std::string& path) {
  const WindowsHandle handle = open_shared(path, 0, FILE_FLAG_OPEN_REPARSE_POINT);
  BY_HANDLE_FILE_INFORMATION info{};
  if (!handle || GetFileInformationByHandle(handle.get(), &info) == 0) return std::nullopt;
  FILE_ATTRIBUTE_TAG_INFO tag{};
  if ((info.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
      GetFileInformationByHandleEx(handle.get(), FileAttributeTagInfo, &tag, sizeof tag) == 0)
    return std::nullopt;
  return status_of_info(info, tag.ReparseTag);
}

}  // namespace

std::filesystem::path filesystem_path(const std::string& path) { return native_path(path); }

bool Disk::has_drives() const { return true; }

std::optional<FileStatus> Disk::status_of(const std::string& path) const {
  if (path.find_first_of("*?") != std::string::npos) return std::nullopt;
  if (const auto status = status_by_handle(path)) return status;
  // A file that cannot be opened can still be found.
  WIN32_FIND_DATAW found{};
  if (owned_handle(FindFirstFileW(native_path(path).c_str(), &found), FindClose))
    return status_of_info(found, found.dwReserved0);
  // The root of a drive or share cannot be searched for.
  const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) return std::nullopt;
  return FileStatus{Entry::Type::Folder, false, Stamp{}};
}

FolderListing Disk::list(const std::string& folder) const {
  WIN32_FIND_DATAW found{};
  const WindowsHandle search =
      owned_handle(FindFirstFileW(native_path(join_path(folder, "*")).c_str(), &found), FindClose);
  if (!search) return {{}, last_windows_error()};
  FolderListing listing;
  do {
    std::string name = from_wide(found.cFileName);
    FileStatus status = status_of_info(found, found.dwReserved0);
    status.stamp.reset();
    if (name != "." && name != "..") listing.entries.emplace_back(std::move(name), status);
  } while (FindNextFileW(search.get(), &found) != 0);
  return listing;
}

FileBytes Disk::read(const std::string& path, std::size_t most_bytes) const {
  const WindowsHandle handle = open_shared(path, GENERIC_READ);
  BY_HANDLE_FILE_INFORMATION info{};
  if (!handle || GetFileInformationByHandle(handle.get(), &info) == 0) return {"", last_windows_error()};
  if (info.nFileSizeHigh != 0 || info.nFileSizeLow > most_bytes)
    return {"", too_large(most_bytes), stamp_of_info(info)};
  FileBytes file{std::string(info.nFileSizeLow, '\0'), std::nullopt, stamp_of_info(info)};
  DWORD count = 0;
  if (ReadFile(handle.get(), file.bytes.data(), info.nFileSizeLow, &count, nullptr) == 0)
    return {"", last_windows_error()};
  file.bytes.resize(count);
  return file;
}

std::optional<std::string> Disk::resolve(const std::string& path) const {
  constexpr DWORD kLongestPath = 32768;
  const WindowsHandle handle = open_shared(path, 0);
  if (!handle) return std::nullopt;
  std::wstring wide(kLongestPath, L'\0');
  DWORD size = GetFinalPathNameByHandleW(handle.get(), wide.data(), kLongestPath, FILE_NAME_NORMALIZED);
  // Some virtual drives cannot name their files.
  if (size == 0) size = GetFullPathNameW(native_path(path).c_str(), kLongestPath, wide.data(), nullptr);
  wide.resize(std::min(size, kLongestPath));
  std::string resolved = from_wide(wide);
  std::ranges::replace(resolved, '\\', '/');
  if (resolved.starts_with("//?/UNC/")) resolved.erase(2, 6);
  if (resolved.starts_with("//?/")) resolved.erase(0, 4);
  if (resolved.ends_with('/')) resolved.pop_back();
  return resolved;
}

}  // namespace opengdd

#endif
