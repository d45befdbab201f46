#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/index/file.hpp"
#include "core/text/result.hpp"

namespace opengdd {

/// For all the files that are read from one archive.
constexpr std::size_t kMostUnpackedBytes = 256 * kMebibyte;

/// The files of a workbook's ZIP archive, by their paths in any letter case.
class ZipReader {
 public:
  /// `bytes` must outlive the reader.
  static Result<ZipReader> open(std::string_view bytes);

  bool has(std::string_view path) const;
  /// A file that would pass kMostUnpackedBytes is refused before any of it is unpacked.
  Result<std::string> read(std::string_view path);

 private:
  struct Member {
    std::uint64_t flags = 0;
    std::uint64_t method = 0;
    std::uint64_t crc = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t size = 0;
    std::uint64_t offset = 0;
  };

  std::string_view bytes_;
  std::map<std::string, Member> members_;
  std::uint64_t bytes_left_ = kMostUnpackedBytes;
};

/// Each file is a path and its bytes. The archive holds no dates, so the same files always give the same bytes.
std::string write_zip(const std::vector<std::pair<std::string, std::string>>& files);

Failure damaged_workbook(std::string_view cause);
Failure encrypted_workbook();

}  // namespace opengdd
