// Notices when files are saved.
#pragma once

#include <chrono>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace troupe::cli {

class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::span<const std::string> files);

    /// True once for each change. Call it at any rate. Unless `is_whole` says that the writer is done, it waits until
    /// the files have been left alone for a moment.
    bool has_changed(bool is_whole = false);
    /// For a list that has just been read.
    void turn_to(std::span<const std::string> files);

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    Stamps stamps() const;

    std::vector<std::string> files_;
    std::chrono::steady_clock::time_point next_look_;
    Stamps told_;
    Stamps seen_;
};

} // namespace troupe::cli
