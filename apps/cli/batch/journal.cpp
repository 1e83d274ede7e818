#include "batch/journal.h"

#include "batch/merge.h"
#include "batch/table_reader.h"
#include "io/console.h"

#include <troupe/core/files.h>

#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <filesystem>

namespace troupe::cli {
namespace {

Error write_failure(std::string_view path) {
    return Error{path, 0, "cannot write: " + std::generic_category().message(errno)};
}

Error left_untouched(const Error& causes, std::string_view path) {
    std::vector<Diagnostic> all{causes.diagnostics().begin(), causes.diagnostics().end()};
    all.push_back({Severity::error, std::string{path}, 0, "the file is left as it is; remove it, or name another"});
    return Error{std::move(all)};
}

Result<void> check_belongs(const std::string& path, const TableFile& file, const Table& wanted, Shard shard) {
    const Table& found = file.table;
    if (!file.additions.empty())
        return Error{path, 1, fmt::format("going on would lose the column '{}'", printable(file.additions.front()))};
    for (const Row& row : found.rows) {
        if (const auto cause = mismatch(found.origin, wanted.origin)) return Error{path, row.line, *cause};
        if (row.run > wanted.runs)
            return Error{path, row.line, fmt::format("run {} is beyond --runs {}", row.run, wanted.runs)};
        if (!shard.holds(wanted.index_of(row)))
            return Error{path, row.line, fmt::format("this row is not in shard {}/{}", shard.number, shard.count)};
    }
    if (!found.rows.empty() && !found.has_columns_of(wanted)) return Error{path, 1, "its columns are not this batch's"};
    return {};
}

} // namespace

Result<Journal> Journal::open(const std::string& path, Table empty, Shard shard) {
    std::error_code ignored;
    if (std::filesystem::is_other(path, ignored)) return Error{path, 0, "a batch needs a file, not a pipe or a device"};
    Journal journal{path, std::move(empty)};
    if (auto locked = journal.lock(); !locked) return locked.error();
    if (auto taken = journal.take_over(shard); !taken) return left_untouched(taken.error(), path);
    if (auto tidied = journal.tidy(); !tidied) return tidied.error();
    return journal;
}

Result<void> Journal::add(Row row) {
    const std::string line = table_.line_of(row);
    if (std::fwrite(line.data(), 1, line.size(), file_.get()) != line.size() || std::fflush(file_.get()) != 0)
        return write_failure(path_);
    table_.rows.push_back(std::move(row));
    return {};
}

Result<void> Journal::tidy() {
    table_.sort();
    if (auto written = write_file(path_, as_bytes(table_.text())); !written) return written;
    return lock();
}

Result<void> Journal::lock() {
    file_.reset(); // Or its own lock could be in the way.
    file_.reset(std::fopen(path_.c_str(), "ab"));
    if (!file_) return write_failure(path_);
    // A file system without locks gives another error, and is written to all the same.
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return Error{path_, 0, "another batch is writing this file"};
    return {};
}

Result<void> Journal::take_over(Shard shard) {
    const std::string header = table_.text();
    std::error_code ignored;
    if (std::filesystem::file_size(path_, ignored) < header.size()) {
        const auto start = read_text_file(path_);
        if (start && header.starts_with(*start)) return {};
    }
    Report torn_line; // No news: that run is simply made again.
    auto file = read_table(path_, torn_line);
    if (!file) return file.error();
    if (auto belongs = check_belongs(path_, *file, table_, shard); !belongs) return belongs;
    Merger merger;
    if (auto added = merger.add(path_, std::move(file->table)); !added) return added;
    table_.rows = merger.finish().rows;
    return {};
}

} // namespace troupe::cli
