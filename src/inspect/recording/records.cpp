#include "records.h"

#include <troupe/core/detail/sealed_file.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <zstd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace troupe::inspect {
namespace {

constexpr FileKind recording_file{"RECD", "recording", 1};
constexpr std::size_t max_content_size = std::size_t{1} << 30;

struct RecordHead {
    std::uint32_t size = 0;
    std::uint16_t kind = 0;
    std::uint16_t check = 0; ///< Of those two, so that a damaged size is not taken for a cut.
    std::uint32_t checksum = 0;

    std::uint16_t expected_check() const {
        return static_cast<std::uint16_t>(hash_bytes(std::as_bytes(std::span{&size, 1}), kind));
    }
};
static_assert(sizeof(RecordHead) == 12);

std::filesystem::path to_path(std::string_view utf8) { return std::u8string{utf8.begin(), utf8.end()}; }

Error failure(std::string_view path, std::string_view doing) {
    return Error{path, 0,
                 "cannot " + std::string{doing} + " the file: " + to_lower(std::generic_category().message(errno))};
}

bool is_frame(RecordKind kind) { return kind == RecordKind::key_frame || kind == RecordKind::frame; }

} // namespace

void RecordWriter::Free::operator()(ZSTD_CCtx* context) const { ZSTD_freeCCtx(context); }
void RecordReader::Free::operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }

Result<RecordWriter> RecordWriter::create(std::string_view path, ByteView head) {
    RecordWriter writer;
    writer.path_ = path;
    std::error_code problem;
    if (std::filesystem::is_regular_file(std::filesystem::symlink_status(to_path(path), problem))) {
        writer.old_path_ = writer.path_ + ".old";
        std::filesystem::rename(to_path(path), to_path(writer.old_path_), problem);
        if (problem) return Error{path, 0, "cannot write the file: " + to_lower(problem.message())};
    }
    if (const auto written = write_file(path, seal(recording_file, head)); !written) {
        if (!writer.old_path_.empty()) std::filesystem::rename(to_path(writer.old_path_), to_path(path), problem);
        return written.error();
    }
    writer.file_.open(to_path(path), std::ios::binary | std::ios::app);
    writer.frames_.reset(ZSTD_createCCtx());
    writer.others_.reset(ZSTD_createCCtx());
    if (!writer.file_ || !writer.frames_ || !writer.others_) return failure(path, "write");
    return writer;
}

Result<void> RecordWriter::add(RecordKind kind, ByteView content) {
    if (content.size() > max_content_size) return Error{path_, 0, "one tick is over the limit of 1 GiB"};
    ZSTD_CCtx* const context = is_frame(kind) ? frames_.get() : others_.get();
    if (kind != RecordKind::frame) ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
    buffer_.resize(sizeof(RecordHead) + ZSTD_compressBound(content.size()));
    ZSTD_inBuffer input{content.data(), content.size(), 0};
    ZSTD_outBuffer output{buffer_.data(), buffer_.size(), sizeof(RecordHead)};
    if (ZSTD_compressStream2(context, &output, &input, ZSTD_e_flush) != 0)
        return Error{path_, 0, "there is not enough memory to compress the recording"};

    const ByteView packed = ByteView{buffer_}.first(output.pos).subspan(sizeof(RecordHead));
    RecordHead head{.size = static_cast<std::uint32_t>(packed.size()),
                    .kind = static_cast<std::uint16_t>(kind),
                    .checksum = static_cast<std::uint32_t>(hash_bytes(packed))};
    head.check = head.expected_check();
    std::memcpy(buffer_.data(), &head, sizeof head);
    if (!(file_ << as_text(buffer_).substr(0, output.pos)).flush()) return failure(path_, "write");
    if (std::error_code ignored; kind == RecordKind::end && !old_path_.empty())
        std::filesystem::remove(to_path(old_path_), ignored);
    return {};
}

Bytes RecordReader::read_at(std::uint64_t offset, std::size_t size) {
    Bytes bytes(std::min<std::uint64_t>(size, file_size_ - std::min(offset, file_size_)));
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(offset));
    file_.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(file_.gcount());
    return bytes;
}

bool RecordReader::recognizes(std::string_view path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(to_path(path), ignored)) return false;
    std::string start(sealed_header_size, '\0');
    std::ifstream{to_path(path), std::ios::binary}.read(start.data(), std::ssize(start));
    return is_sealed_as(recording_file, as_bytes(start));
}

Result<RecordReader> RecordReader::open(std::string_view path) {
    RecordReader reader;
    std::error_code no_size;
    reader.file_size_ = std::filesystem::file_size(to_path(path), no_size);
    if (no_size) return Error{path, 0, "cannot read the file: " + to_lower(no_size.message())};
    reader.file_.open(to_path(path), std::ios::binary);
    reader.frames_.reset(ZSTD_createDCtx());
    reader.others_.reset(ZSTD_createDCtx());
    if (!reader.file_ || !reader.frames_ || !reader.others_) return failure(path, "read");

    Bytes sealed = reader.read_at(0, sealed_header_size);
    if (is_sealed_as(recording_file, sealed)) sealed = reader.read_at(0, sealed_size(sealed));
    auto head = unseal(recording_file, sealed);
    if (!head) return head.error().at(path);
    reader.head_ = std::move(head->content);
    reader.ending_ = reader.scan(sealed.size());
    return reader;
}

RecordReader::Ending RecordReader::scan(std::uint64_t offset) {
    for (RecordHead head;; offset += sizeof head + head.size) {
        const Bytes start = read_at(offset, sizeof head);
        if (start.size() < sizeof head) return Ending::cut;
        std::memcpy(&head, start.data(), sizeof head);
        // After a loss of power, a file system can leave zeros in place of the last writes.
        if (head.size == 0 && head.kind == 0 && head.checksum == 0) return Ending::cut;
        if (head.check != head.expected_check() || head.kind > static_cast<std::uint16_t>(RecordKind::end))
            return Ending::damaged;
        const Bytes content = read_at(offset + sizeof head, head.size);
        if (content.size() < head.size) return Ending::cut;
        if (head.checksum != static_cast<std::uint32_t>(hash_bytes(content))) return Ending::damaged;
        if (static_cast<RecordKind>(head.kind) == RecordKind::end) return Ending::finished;
        records_.push_back({static_cast<RecordKind>(head.kind), offset + sizeof head, head.size});
    }
}

// The room grows as it is filled, so that memory follows what the file really holds.
Result<Bytes> RecordReader::read(const Record& record) {
    ZSTD_DCtx* const context = is_frame(record.kind) ? frames_.get() : others_.get();
    if (record.kind != RecordKind::frame) ZSTD_DCtx_reset(context, ZSTD_reset_session_only);
    const Bytes packed = read_at(record.offset, record.size);
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    Bytes content;
    std::size_t filled = 0;
    while (filled == content.size() || input.pos < input.size) {
        if (filled > max_content_size) return Error{"a record is over the limit of 1 GiB"};
        if (filled == content.size()) content.resize(std::max(2 * filled, 4 * packed.size() + 4096));
        ZSTD_outBuffer output{content.data(), content.size(), filled};
        if (ZSTD_isError(ZSTD_decompressStream(context, &output, &input)) != 0)
            return Error{"a record cannot be unpacked"};
        filled = output.pos;
    }
    content.resize(filled);
    return content;
}

} // namespace troupe::inspect
