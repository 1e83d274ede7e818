// The file of a running batch, which a kill at any moment leaves fit to go on with.
#pragma once

#include "batch/sweep.h"
#include "batch/table.h"

#include <cstdio>
#include <memory>

namespace troupe::cli {

class Journal {
public:
    /// Takes over the rows of a file that is there. One that belongs to anything but `empty` and `shard`, or that
    /// another batch is writing, is refused and left as it is.
    static Result<Journal> open(const std::string& path, Table empty, Shard shard);

    const Table& table() const { return table_; }
    /// The row is in the file when this returns. One thread at a time.
    Result<void> add(Row row);
    /// Replaces the file with one that is in order.
    Result<void> tidy();

private:
    struct Closer {
        void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
    };

    Journal(std::string path, Table table) : path_(std::move(path)), table_(std::move(table)) {}
    Result<void> lock();
    Result<void> take_over(Shard shard);

    std::string path_;
    Table table_;
    std::unique_ptr<std::FILE, Closer> file_;
};

} // namespace troupe::cli
