#include "workbench/folio.h"

#include "workbench/spelling.h"

#include <troupe/core/archive.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/scenario/cryengine.h>

#include <fmt/core.h>

#include <filesystem>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_bytes = 900'000; // What the page can send back in one message, with room for escapes.

/// With links resolved in its folder, but not in its own name.
fs::path placed(const std::string& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    return fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename();
}

bool is_there(const std::string& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

std::optional<FileKind> kind_of(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".toml") return FileKind::queries;
    if (extension == ".lua") return FileKind::script;
    if (extension == ".blocks") return FileKind::level;
    if (extension == ".csv" || extension == ".tsv") return FileKind::table;
    if (extension != ".xml") return std::nullopt;
    const std::string tag = to_lower(scenario::xml_root_tag(path));
    return tag == "factions" || tag == "navigation" ? FileKind::table : FileKind::behavior;
}

std::string version_of(ByteView bytes) { return fmt::format("{:016x}", hash_bytes(bytes)); }

} // namespace

Folio::Folio(const std::string& path, bool is_scenario) : folder_(placed(path).parent_path().string()) {
    is_scenario ? sheets_.push_back({name_of(path), path, FileKind::scenario}) : add(path);
}

std::string Folio::name_of(const std::string& path) const {
    return placed(path).lexically_proximate(folder_).generic_string();
}

void Folio::add(const std::string& path) {
    if (std::ranges::count(sheets_, path, &Sheet::path) > 0) return;
    std::string name = name_of(path);
    if (std::ranges::count(sheets_, name, &Sheet::name) > 0) return;
    if (const std::optional<FileKind> kind = kind_of(path)) sheets_.push_back({std::move(name), path, *kind});
}

Result<Sheet> Folio::find(const std::string& name) const {
    const auto found = std::ranges::find(sheets_, name, &Sheet::name);
    if (found == sheets_.end()) return Error{name, 0, "this is not one of the scenario's files"};
    return *found;
}

Result<Sheet> Folio::find_or_invent(const std::string& name) const {
    if (auto known = find(name); known || folder_.empty()) return known;
    const auto is_odd = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view{R"(/\:*?"<>|)"}.find(letter) != std::string_view::npos;
    };
    const std::string extension = extension_of(name);
    if (name.starts_with('.') || std::ranges::any_of(name, is_odd) || (extension != ".xml" && extension != ".toml"))
        return Error{name, 0, "a new file is an .xml or a .toml file in the scenario's own folder"};
    const std::string path = (fs::path{folder_} / name).string();
    if (is_there(path)) return Error{name, 0, "there is such a file already, which is not one of the scenario's"};
    return Sheet{name, path, extension == ".xml" ? FileKind::behavior : FileKind::queries};
}

Result<Reading> read(const Sheet& sheet) {
    if (!is_there(sheet.path)) return Reading{};
    const Result<Bytes> bytes = read_file(sheet.path);
    if (!bytes) return bytes.error();
    Result<std::string> text = decode_text(*bytes);
    if (!text) return text.error().at(sheet.name);
    if (text->size() > max_bytes)
        return Error{sheet.name, 0, "this file is too large for the editor, which takes 900 kB"};
    return Reading{std::move(*text), version_of(*bytes)};
}

Result<std::string> save(const Sheet& sheet, const std::string& version, const std::string& text) {
    const bool exists = is_there(sheet.path);
    const Result<Bytes> old = exists ? read_file(sheet.path) : Bytes{};
    if (!old) return old.error();
    if (exists && version != version_of(*old))
        return Error{sheet.name, 0, "it has changed on the disk since it was opened, so it was not saved"};
    const Result<std::string> tidy = decode_text(as_bytes(text));
    if (!tidy) return tidy.error().at(sheet.name);
    const std::string spelt = spelt_like(*old, *tidy);
    if (exists && spelt == as_text(*old)) return version;
    // A rename would get round this, and version control locks files so.
    std::error_code ignored;
    if (exists && (fs::status(sheet.path, ignored).permissions() & fs::perms::owner_write) == fs::perms::none)
        return Error{sheet.name, 0, "it is read-only, so it was not saved"};
    if (const Result<void> written = write_file(sheet.path, as_bytes(spelt)); !written) return written.error();
    return version_of(as_bytes(spelt));
}

} // namespace troupe::cli
