// A temporary folder for one test's files.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace troupe::test {

class ScratchFolder {
public:
    ScratchFolder() {
        std::random_device entropy;
        do {
            path_ = std::filesystem::temp_directory_path() / ("troupe-test-" + std::to_string(entropy()));
        } while (!std::filesystem::create_directory(path_));
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string path(std::string_view name = {}) const { return (path_ / name).string(); }

    /// Writes a file, and returns its path.
    std::string write(std::string_view name, std::string_view content) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream{path_ / name, std::ios::binary} << content;
        return path(name);
    }

    std::string read(std::string_view name) const {
        std::ostringstream content;
        content << std::ifstream{path_ / name, std::ios::binary}.rdbuf();
        return content.str();
    }

private:
    std::filesystem::path path_;
};

} // namespace troupe::test
