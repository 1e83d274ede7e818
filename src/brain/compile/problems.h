// The compiler's diagnostics.
#pragma once

#include <troupe/core/result.h>

#include <string>
#include <string_view>
#include <utility>

namespace troupe::brain::detail {

struct Where {
    std::string_view file{};
    int line = 0;

    Where at(int other_line) const { return {file, other_line}; }
};

/// A Report that counts, because a fault in a subtree is found again at each use, and suggestions take time.
class Problems {
public:
    explicit Problems(Report& report) : report_(report) {}

    void error(Where where, std::string cause) {
        if (stopped_) return;
        report_.error(where.file, where.line, std::move(cause));
        if (++errors_ == limit) stop(where, "there are too many errors to go on");
    }
    /// An error after which nothing more is looked for.
    void stop(Where where, std::string cause) {
        if (!std::exchange(stopped_, true)) report_.error(where.file, where.line, std::move(cause));
    }
    void warning(Where where, std::string cause) {
        if (wants_warnings()) report_.warning(where.file, where.line, std::move(cause));
        ++warnings_;
    }

    bool failed() const { return report_.failed(); }
    bool stopped() const { return stopped_; }
    bool wants_warnings() const { return !stopped_ && warnings_ < limit; }

private:
    static constexpr int limit = 500;

    Report& report_;
    int errors_ = 0;
    int warnings_ = 0;
    bool stopped_ = false;
};

} // namespace troupe::brain::detail
