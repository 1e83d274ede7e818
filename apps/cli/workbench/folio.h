// The files that the editor may read and write, and no others.
#pragma once

#include <troupe/core/result.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace troupe::cli {

enum class FileKind : std::uint8_t { scenario, behavior, queries, script, level, table };

constexpr auto enum_names(FileKind /*kind*/) {
    return std::array<std::string_view, 6>{"scenario", "behavior", "queries", "script", "level", "table"};
}

struct Sheet {
    std::string name; ///< From the folio's folder, as the page knows it.
    std::string path;
    FileKind kind;
};

/// What a file holds. Its version changes with any byte, and is empty while there is no file.
struct Reading {
    std::string text;
    std::string version;
};

class Folio {
public:
    Folio() = default;
    /// Of a scenario, or of a file that stands alone. Names begin at its folder.
    Folio(const std::string& path, bool is_scenario);

    /// Leaves out those that it has, and those that are no text to edit.
    void add(const std::string& path);
    std::span<const Sheet> sheets() const { return sheets_; }
    std::string name_of(const std::string& path) const;
    Result<Sheet> find(const std::string& name) const;
    /// The same, or a new behaviour or file of queries in the folder.
    Result<Sheet> find_or_invent(const std::string& name) const;

private:
    std::string folder_;
    std::vector<Sheet> sheets_;
};

Result<Reading> read(const Sheet& sheet);
/// Replaces the file whole, and only if it is still at that version. Returns the new one.
Result<std::string> save(const Sheet& sheet, const std::string& version, const std::string& text);

} // namespace troupe::cli
