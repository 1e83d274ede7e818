#include "run/file_watch.h"

#include <algorithm>
#include <utility>

namespace troupe::cli {
namespace {

constexpr std::chrono::milliseconds between_looks{190};

} // namespace

FileWatch::FileWatch(std::span<const std::string> files) { turn_to(files); }

void FileWatch::turn_to(std::span<const std::string> files) {
    if (std::ranges::equal(files, files_)) return;
    files_.assign(files.begin(), files.end());
    told_ = seen_ = stamps();
}

FileWatch::Stamps FileWatch::stamps() const {
    Stamps all;
    all.reserve(files_.size());
    std::error_code ignored;
    for (const std::string& file : files_)
        all.emplace_back(std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored));
    return all;
}

bool FileWatch::has_changed(bool is_whole) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_ && !is_whole) return false;
    next_look_ = now + between_looks;
    const Stamps before = std::exchange(seen_, stamps());
    return (is_whole || seen_ == before) && std::exchange(told_, seen_) != seen_;
}

} // namespace troupe::cli
