#include <troupe/core/detail/sealed_file.h>

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

namespace troupe {
namespace {

constexpr std::string_view magic = "TRPE";
constexpr std::size_t tag_offset = 4;
constexpr std::size_t checksum_offset = 8;
constexpr std::size_t version_offset = 16; // The checksum covers everything from here on.
constexpr std::size_t file_size_offset = 20;
constexpr std::size_t header_size = sealed_header_size;
constexpr int compression_level = 3;
constexpr std::size_t max_content_size = std::size_t{1} << 31;

template <class T>
T read_at(ByteView file, std::size_t offset) {
    T value{};
    std::memcpy(&value, file.data() + offset, sizeof value);
    return value;
}

void write_at(Bytes& file, std::size_t offset, auto value) { std::memcpy(file.data() + offset, &value, sizeof value); }

// Streamed, so that memory follows what the file really holds and not what it claims.
Result<Bytes> decompress(ByteView packed) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    if (!context) return Error{"there is not enough memory to unpack the file"};
    const auto claimed = static_cast<std::size_t>(ZSTD_getFrameContentSize(packed.data(), packed.size()));
    if (claimed > max_content_size) return Error{"the content is malformed, or over the limit of 2 GiB"};
    Bytes content;
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    for (std::size_t filled = 0;;) {
        content.resize(std::min(claimed, std::max(4 * filled, 16 * packed.size())));
        ZSTD_outBuffer output{content.data(), content.size(), filled};
        const std::size_t wanted = ZSTD_decompressStream(context.get(), &output, &input);
        if (wanted == 0) return content;
        if (ZSTD_isError(wanted) != 0 || output.pos == filled) return Error{"the content cannot be unpacked"};
        filled = output.pos;
    }
}

} // namespace

Bytes seal(const FileKind& kind, ByteView content) {
    Bytes file(header_size + ZSTD_compressBound(content.size()));
    const std::size_t packed = ZSTD_compress(file.data() + header_size, file.size() - header_size, content.data(),
                                             content.size(), compression_level);
    // With room for the bound, only a failed allocation is left as a cause.
    if (ZSTD_isError(packed) != 0) throw std::bad_alloc{};
    file.resize(header_size + packed);
    std::ranges::copy(as_bytes(magic), file.begin());
    std::ranges::copy(as_bytes(kind.tag), file.begin() + tag_offset);
    write_at(file, version_offset, kind.version);
    write_at(file, file_size_offset, std::uint64_t{file.size()});
    write_at(file, checksum_offset, hash_bytes(ByteView{file}.subspan(version_offset)));
    return file;
}

std::uint64_t sealed_size(ByteView header) {
    return header.size() < header_size
               ? header_size
               : std::max<std::uint64_t>(read_at<std::uint64_t>(header, file_size_offset), header_size);
}

bool is_sealed_as(const FileKind& kind, ByteView file) {
    return as_text(file).starts_with(magic) && as_text(file).substr(tag_offset).starts_with(kind.tag);
}

Result<Unsealed> unseal(const FileKind& kind, ByteView file) {
    if (file.empty()) return Error{fmt::format("the file is empty, not a {}", kind.noun)};
    if (!is_sealed_as(kind, file)) return Error{fmt::format("this is not a Troupe {}", kind.noun)};
    if (file.size() < header_size) return Error{fmt::format("the {} is cut short", kind.noun)};
    if (const auto size = read_at<std::uint64_t>(file, file_size_offset); size > file.size()) {
        return Error{fmt::format("the {} is cut short: it has {} of {} bytes", kind.noun, file.size(), size)};
    }
    if (read_at<std::uint64_t>(file, checksum_offset) != hash_bytes(file.subspan(version_offset))) {
        return Error{fmt::format("the {} is damaged: its checksum does not match", kind.noun)};
    }
    const auto version = read_at<std::uint32_t>(file, version_offset);
    if (version > kind.version) {
        return Error{fmt::format("the {} has format version {}, and this Troupe reads up to {}: use a newer Troupe",
                                 kind.noun, version, kind.version)};
    }
    auto content = decompress(file.subspan(header_size));
    if (!content) return content.error();
    return Unsealed{version, std::move(*content)};
}

} // namespace troupe
