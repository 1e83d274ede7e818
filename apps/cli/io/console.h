// Standard output and standard error, and how quantities are worded on them.
#pragma once

#include <troupe/core/result.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::cli {

/// Writes to standard output at once. Fails on a closed pipe or a full disk.
Result<void> print(std::string_view text);
/// Writes to standard error, where a failure has nobody left to tell.
void print_aside(std::string_view text);
void print_diagnostics(std::span<const Diagnostic> diagnostics);

/// `1 agent`, `2,500 agents`. Without a plural, it is the noun with an s.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});
/// `812 bytes`, `41.2 kB`, `3.0 MB`.
std::string byte_size(std::size_t bytes);
/// The path as one word of a shell command.
std::string shell_word(std::string_view path);
/// The last part of a path.
std::string_view file_name(std::string_view path);
/// Valid UTF-8 on one line, whatever the bytes.
std::string printable(std::string_view text);

} // namespace troupe::cli
