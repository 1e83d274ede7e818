// Reading whole files, and writing them so that a failure loses nothing. Paths are UTF-8.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/result.h>

#include <memory>
#include <string>
#include <string_view>

namespace troupe {

Result<Bytes> read_file(std::string_view path);
/// read_file() followed by decode_text().
Result<std::string> read_text_file(std::string_view path);
/// Replaces the file whole, or leaves it as it was.
Result<void> write_file(std::string_view path, ByteView content);

/// `path` as written inside `file`: relative to that file's folder, with either kind of slash.
std::string path_beside(std::string_view file, std::string_view path);
/// The extension in lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);

/// A file that is written beside its target and takes its place at commit(). Without that, the target stays as it
/// was. A device or a pipe is written directly.
class AtomicFile {
public:
    static Result<AtomicFile> create(std::string_view path);
    AtomicFile(AtomicFile&&) noexcept;
    AtomicFile& operator=(AtomicFile&&) noexcept;
    ~AtomicFile();

    /// Buffered. A failure is kept for flush() and commit() to report.
    void write(ByteView bytes);
    void write(std::string_view text) { write(as_bytes(text)); }
    /// Puts everything on the disk. To replace several files together, flush them all before committing any.
    Result<void> flush();
    /// Flushes, and replaces the target. Call it once, last.
    Result<void> commit();

private:
    struct State;
    explicit AtomicFile(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace troupe
