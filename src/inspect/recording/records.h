// The container of a recording: a sealed head, and then records that each stand or fall alone. docs/formats.md has
// the layout.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/result.h>

#include <fstream>
#include <memory>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace troupe::inspect {

/// A `frame` is compressed with what came since the last `key_frame`. The others are compressed alone.
enum class RecordKind : std::uint8_t { key_frame, frame, tree, mesh, end };

struct Record {
    RecordKind kind = RecordKind::end;
    std::uint64_t offset = 0; ///< Of its content.
    std::uint32_t size = 0;
};

class RecordWriter {
public:
    /// Replaces the file, or fails and leaves it. The old one lasts as `PATH.old` until the end has been added.
    static Result<RecordWriter> create(std::string_view path, ByteView head);
    /// It reaches the system before this returns.
    Result<void> add(RecordKind kind, ByteView content);

private:
    struct Free {
        void operator()(ZSTD_CCtx_s* context) const;
    };

    std::string path_;
    std::string old_path_; // Empty if there was no file.
    std::ofstream file_;
    std::unique_ptr<ZSTD_CCtx_s, Free> frames_;
    std::unique_ptr<ZSTD_CCtx_s, Free> others_;
    Bytes buffer_;
};

class RecordReader {
public:
    enum class Ending : std::uint8_t { finished, cut, damaged };

    /// Checks every record, and keeps those before the first that is not whole.
    static Result<RecordReader> open(std::string_view path);
    static bool recognizes(std::string_view path);

    /// Once.
    Bytes take_head() { return std::move(head_); }
    std::span<const Record> records() const { return records_; }
    Ending ending() const { return ending_; }
    /// A `frame` must follow the frame before it.
    Result<Bytes> read(const Record& record);

private:
    struct Free {
        void operator()(ZSTD_DCtx_s* context) const;
    };

    Bytes read_at(std::uint64_t offset, std::size_t size);
    Ending scan(std::uint64_t offset);

    std::ifstream file_;
    std::uint64_t file_size_ = 0;
    Bytes head_;
    std::vector<Record> records_;
    Ending ending_ = Ending::cut;
    std::unique_ptr<ZSTD_DCtx_s, Free> frames_;
    std::unique_ptr<ZSTD_DCtx_s, Free> others_;
};

} // namespace troupe::inspect
