// The files that a command writes, replaced together or not at all.
#pragma once

#include <troupe/core/files.h>

#include <deque>
#include <span>
#include <string>
#include <string_view>

namespace troupe::cli {

/// Refuses, before any long work, an output that cannot be written, is named twice, or is one of the inputs.
/// Empty paths are ignored.
Result<void> check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs);

class Outputs {
public:
    /// A file to write piece by piece, which lives as long as this object. Null for an empty path.
    Result<AtomicFile*> open(std::string_view path);
    Result<void> add(std::string_view path, ByteView content);
    /// Passes on the failure to make the content, if there was one.
    Result<void> add(std::string_view path, const Result<Bytes>& content);
    /// Prints the command's last words and, if those and every file are written whole, replaces the targets.
    Result<void> commit(std::string_view summary);

private:
    std::deque<AtomicFile> files_;
};

} // namespace troupe::cli
