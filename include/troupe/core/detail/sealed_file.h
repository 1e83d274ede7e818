// The envelope of every binary file: a kind, a version, a checksum and compressed content.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <string_view>

namespace troupe {

struct FileKind {
    std::string_view tag;  ///< Four letters.
    std::string_view noun; ///< For messages, such as "navmesh".
    std::uint32_t version; ///< The version that is written, and the newest that is read.
};

struct Unsealed {
    std::uint32_t version = 0;
    Bytes content{};
};

inline constexpr std::size_t sealed_header_size = 28;

Bytes seal(const FileKind& kind, ByteView content);
/// Refuses a file that is of another kind, too new, cut short or damaged anywhere.
Result<Unsealed> unseal(const FileKind& kind, ByteView file);
/// The bytes that a header says its file has, for one that other data follows. It may be damaged.
std::uint64_t sealed_size(ByteView header);
/// Whether a file begins like one of this kind. It may still be damaged.
bool is_sealed_as(const FileKind& kind, ByteView file);

} // namespace troupe
