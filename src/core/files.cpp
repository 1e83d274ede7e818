#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_size = std::size_t{1} << 31;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

fs::path to_path(std::string_view utf8) { return std::u8string{utf8.begin(), utf8.end()}; }

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::error_code last_error() { return {errno, std::generic_category()}; }

Error failure(std::string_view path, std::string_view doing, std::error_code why) {
    return Error{path, 0, "cannot " + std::string{doing} + " the file: " + to_lower(why.message())};
}

#ifdef _WIN32
File open_file(const fs::path& path, const char* mode) { return File{_wfopen(path.c_str(), fs::path{mode}.c_str())}; }
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
File open_file(const fs::path& path, const char* mode) { return File{std::fopen(path.c_str(), mode)}; }
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

} // namespace

Result<Bytes> read_file(std::string_view path) {
    if (std::error_code ignored; fs::is_directory(to_path(path), ignored))
        return failure(path, "read", std::make_error_code(std::errc::is_a_directory));
    const File file = open_file(to_path(path), "rb");
    if (!file) return failure(path, "read", last_error());
    std::error_code no_size; // A pipe has none.
    const std::uintmax_t size = fs::file_size(to_path(path), no_size);
    Bytes bytes;
    std::size_t filled = 0;
    // One byte more than the size, so that the first read meets the end.
    for (std::uintmax_t room = no_size ? 1 << 16 : size + 1; filled == bytes.size(); room *= 2) {
        if (room > max_file_size) return Error{path, 0, "the file is over the limit of 2 GiB"};
        bytes.resize(room);
        filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get());
        if (std::ferror(file.get()) != 0) return failure(path, "read", last_error());
        if (std::feof(file.get()) != 0) break;
    }
    bytes.resize(filled);
    return bytes;
}

Result<std::string> read_text_file(std::string_view path) {
    const auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    auto text = decode_text(*bytes);
    if (!text) return text.error().at(path);
    return text;
}

Result<void> write_file(std::string_view path, ByteView content) {
    auto file = AtomicFile::create(path);
    if (!file) return file.error();
    file->write(content);
    return file->commit();
}

std::string path_beside(std::string_view file, std::string_view path) {
    std::string forward{path};
    std::ranges::replace(forward, '\\', '/');
    return to_utf8(to_path(file).parent_path() / to_path(forward));
}

std::string extension_of(std::string_view path) { return to_lower(to_utf8(to_path(path).extension())); }

struct AtomicFile::State {
    std::string name;
    fs::path target;
    fs::path draft; // Empty if the target is written directly, or has been replaced.
    File file;
    std::error_code problem;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        file.reset();
        if (!draft.empty()) fs::remove(draft, problem);
    }

    void open_draft() {
        // Another writer, or one that was killed, may hold a name.
        for (int attempt = 1; attempt <= 1000; ++attempt) {
            fs::path candidate = target;
            candidate += ".part" + std::to_string(attempt);
            file = open_file(candidate, "wbx");
            if (file) draft = std::move(candidate);
            if (file || errno != EEXIST) return;
        }
    }
};

AtomicFile::AtomicFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
AtomicFile::AtomicFile(AtomicFile&&) noexcept = default;
AtomicFile& AtomicFile::operator=(AtomicFile&&) noexcept = default;
AtomicFile::~AtomicFile() = default;

Result<AtomicFile> AtomicFile::create(std::string_view path) {
    if (path.empty()) return Error{"cannot write a file that has no name"};
    auto state = std::make_unique<State>();
    state->name = path;
    state->target = to_path(path);
    std::error_code ignored;
    const fs::file_status status = fs::status(state->target, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        state->file = open_file(state->target, "wb");
    } else {
        // A link keeps pointing at the file that is replaced.
        if (fs::path real = fs::canonical(state->target, ignored); !real.empty()) state->target = std::move(real);
        state->open_draft();
    }
    if (!state->file) return failure(path, "write", last_error());
    if (fs::is_regular_file(status)) fs::permissions(state->draft, status.permissions(), ignored);
    return AtomicFile{std::move(state)};
}

void AtomicFile::write(ByteView bytes) {
    if (bytes.empty() || state_->problem || !state_->file) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), state_->file.get()) != bytes.size()) state_->problem = last_error();
}

Result<void> AtomicFile::flush() {
    State& state = *state_;
    if (!state.problem && state.file) {
        const bool flushed = std::fflush(state.file.get()) == 0;
        if (!flushed || (!state.draft.empty() && !sync_to_disk(state.file.get()))) state.problem = last_error();
    }
    if (state.problem) return failure(state.name, "write", state.problem);
    return {};
}

Result<void> AtomicFile::commit() {
    if (auto flushed = flush(); !flushed) return flushed;
    State& state = *state_;
    state.file.reset();
    if (!state.draft.empty()) fs::rename(state.draft, state.target, state.problem);
    if (state.problem) return failure(state.name, "replace", state.problem);
    state.draft.clear();
    return {};
}

} // namespace troupe
