#include "core/sheet/xlsx/zip.hpp"

#include <fmt/format.h>

// Of stb, only the deflate format is used.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#define STBI_ONLY_PNG
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <memory>

#include "core/text/strings.hpp"

// The records and their offsets are those of PKWARE's APPNOTE.TXT, section 4.3.

namespace opengdd {
namespace {

constexpr std::string_view kLocalHeader = "PK\x03\x04";
constexpr std::string_view kCentralHeader = "PK\x01\x02";
constexpr std::string_view kEndRecord = "PK\x05\x06";
constexpr std::string_view kZip64Locator = "PK\x06\x07";
constexpr std::uint64_t kStored = 0;
constexpr std::uint64_t kDeflated = 8;

/// Empty past the end. Offsets have 64 bits on every host.
std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size = UINT64_MAX) {
  if (offset > bytes.size()) return {};
  return bytes.substr(static_cast<std::size_t>(offset),
                      static_cast<std::size_t>(std::min<std::uint64_t>(size, bytes.size())));
}

std::uint64_t little_endian(std::string_view bytes, std::uint64_t offset, std::size_t size) {
  const std::string_view field = slice(bytes, offset, size);
  std::uint64_t number = 0;
  for (auto byte = field.rbegin(); byte != field.rend(); ++byte)
    number = (number << 8U) | static_cast<unsigned char>(*byte);
  return number;
}

/// Each field is a number and its size in bytes.
std::string packed_fields(std::initializer_list<std::pair<std::uint64_t, unsigned>> fields) {
  std::string bytes;
  for (const auto& [number, size] : fields) {
    for (unsigned index = 0; index < size; ++index) bytes += static_cast<char>(number >> (8U * index));
  }
  return bytes;
}

std::uint32_t crc32_of(std::string_view bytes) {
  static constexpr auto kRemainders = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      std::uint32_t crc = byte;
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
      table.at(byte) = crc;
    }
    return table;
  }();
  std::uint32_t crc = UINT32_MAX;
  for (const char byte : bytes) crc = kRemainders[(crc ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ (crc >> 8U);
  return ~crc;
}

std::string member_key(std::string_view path) {
  std::string key = ascii_lower(path);
  std::ranges::replace(key, '\\', '/');
  return key.starts_with('/') ? key.substr(1) : key;
}

/// The numbers that are too large for a central header, or that its writer chose to keep here.
std::string_view zip64_fields_in(std::string_view extra) {
  while (!extra.empty() && little_endian(extra, 0, 2) != 1) extra = slice(extra, 4 + little_endian(extra, 2, 2));
  return slice(extra, 4);
}

std::string deflated(std::string_view bytes) {
  constexpr int kQuickest = 5;
  std::vector<unsigned char> input(bytes.begin(), bytes.end());
  int size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> stream(
      stbi_zlib_compress(input.data(), static_cast<int>(input.size()), &size, kQuickest), std::free);
  // Without zlib's header and checksum.
  return {stream.get() + 2, stream.get() + size - 4};
}

}  // namespace

Result<ZipReader> ZipReader::open(std::string_view bytes) {
  const std::size_t end = bytes.rfind(kEndRecord);
  if (end == kNotFound) return damaged_workbook("it is cut short");
  std::uint64_t directory = little_endian(bytes, end + 16, 4);
  if (end >= 20 && bytes.substr(end - 20).starts_with(kZip64Locator))
    directory = little_endian(slice(bytes, little_endian(bytes, end - 12, 8)), 48, 8);
  ZipReader zip;
  zip.bytes_ = bytes;
  for (std::string_view header = slice(bytes, directory); header.starts_with(kCentralHeader);) {
    const auto field = [&](std::size_t offset, std::size_t size) { return little_endian(header, offset, size); };
    Member member{field(8, 2), field(10, 2), field(16, 4), field(20, 4), field(24, 4), field(42, 4)};
    const std::uint64_t name_size = field(28, 2);
    std::string_view wide = zip64_fields_in(slice(header, 46 + name_size, field(30, 2)));
    for (std::uint64_t* number : {&member.size, &member.packed_size, &member.offset}) {
      if (*number == UINT32_MAX) *number = little_endian(std::exchange(wide, slice(wide, 8)), 0, 8);
    }
    zip.members_[member_key(slice(header, 46, name_size))] = member;
    header = slice(header, 46 + name_size + field(30, 2) + field(32, 2));
  }
  if (zip.members_.empty()) return damaged_workbook("its list of parts is missing");
  return zip;
}

bool ZipReader::has(std::string_view path) const { return members_.contains(member_key(path)); }

Result<std::string> ZipReader::read(std::string_view path) {
  const auto found = members_.find(member_key(path));
  if (found == members_.end()) return damaged_workbook(fmt::format("its part {} is missing", shortened(path)));
  const Member& member = found->second;
  if ((member.flags & 1U) != 0) return encrypted_workbook();
  if (std::max(member.size, member.packed_size) > bytes_left_) {
    return Failure{fmt::format("A workbook can unpack to at most {} MiB, and this one is larger. Split it.",
                               kMostUnpackedBytes / kMebibyte)};
  }
  bytes_left_ -= std::max(member.size, member.packed_size);
  const std::string_view header = slice(bytes_, member.offset);
  const std::string_view data = slice(header, 30 + little_endian(header, 26, 2) + little_endian(header, 28, 2));
  std::string bytes(member.method == kStored ? slice(data, 0, member.size) : "");
  if (member.method == kDeflated && !data.empty()) {
    // stb reads a few bytes ahead, and fails where there are none.
    const std::string_view input = slice(data, 0, member.packed_size + 4);
    bytes.resize(static_cast<std::size_t>(member.size));
    stbi_zlib_decode_noheader_buffer(bytes.data(), static_cast<int>(bytes.size()), input.data(),
                                     static_cast<int>(input.size()));
  }
  if (crc32_of(bytes) != member.crc)
    return damaged_workbook(fmt::format("its part {} cannot be unpacked", shortened(path)));
  return bytes;
}

std::string write_zip(const std::vector<std::pair<std::string, std::string>>& files) {
  constexpr std::uint64_t kVersion = 20;
  constexpr std::uint64_t kFirstDay = 0x21;
  std::string archive;
  std::string directory;
  for (const auto& [path, bytes] : files) {
    const std::string data = deflated(bytes);
    const std::string fields = packed_fields({{kVersion, 2}, {0, 2}, {kDeflated, 2}, {0, 2}, {kFirstDay, 2}}) +
                               packed_fields({{crc32_of(bytes), 4}, {data.size(), 4}, {bytes.size(), 4}}) +
                               packed_fields({{path.size(), 2}, {0, 2}});
    directory.append(kCentralHeader).append(packed_fields({{kVersion, 2}})).append(fields);
    directory.append(packed_fields({{0, 6}, {0, 4}, {archive.size(), 4}})).append(path);
    archive.append(kLocalHeader).append(fields).append(path).append(data);
  }
  const std::string end =
      packed_fields({{0, 4}, {files.size(), 2}, {files.size(), 2}, {directory.size(), 4}, {archive.size(), 4}, {0, 2}});
  return archive.append(directory).append(kEndRecord).append(end);
}

Failure damaged_workbook(std::string_view cause) {
  return {fmt::format("This workbook is damaged: {}. Save or download it again.", cause)};
}

Failure encrypted_workbook() { return {"This workbook has a password. Save a copy without one, and import that."}; }

}  // namespace opengdd
