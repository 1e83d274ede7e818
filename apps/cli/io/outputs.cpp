#include "io/outputs.h"

#include "io/console.h"

#include <algorithm>
#include <filesystem>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const std::string& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool is_among(const std::string& path, std::span<const std::string> others) {
    const fs::path real = real_path(path);
    return !real.empty() && std::ranges::any_of(others, [&](const std::string& other) {
        std::error_code ignored;
        return !other.empty() && (fs::equivalent(path, other, ignored) || real == real_path(other));
    });
}

} // namespace

Result<void> check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
    Report report;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::string& path = outputs[i];
        std::error_code ignored;
        // Trying a pipe out would end its reader's input.
        if (path.empty() || fs::is_other(path, ignored)) continue;
        if (is_among(path, inputs)) {
            report.error(path, 0, "this file is an input, so it cannot be an output too");
        } else if (is_among(path, outputs.first(i))) {
            report.error(path, 0, "this file is named for two outputs");
        } else if (const auto trial = AtomicFile::create(path); !trial) {
            report.add(trial.error());
        }
    }
    return report.finish();
}

Result<AtomicFile*> Outputs::open(std::string_view path) {
    if (path.empty()) return nullptr;
    auto file = AtomicFile::create(path);
    if (!file) return file.error();
    return &files_.emplace_back(std::move(*file));
}

Result<void> Outputs::add(std::string_view path, ByteView content) {
    auto file = AtomicFile::create(path);
    if (!file) return file.error();
    files_.emplace_back(std::move(*file)).write(content);
    return {};
}

Result<void> Outputs::add(std::string_view path, const Result<Bytes>& content) {
    return content ? add(path, ByteView{*content}) : content.error().at(path);
}

Result<void> Outputs::commit(std::string_view summary) {
    for (AtomicFile& file : files_) {
        if (auto flushed = file.flush(); !flushed) return flushed;
    }
    if (auto printed = print(summary); !printed) return printed;
    for (AtomicFile& file : files_) {
        if (auto committed = file.commit(); !committed) return committed;
    }
    return {};
}

} // namespace troupe::cli
