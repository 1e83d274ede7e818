// Failures as values that say what is wrong and where.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace troupe {

enum class Severity : std::uint8_t { warning, error };

/// One problem, and where it is.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file{}; ///< Empty if no file is involved.
    int line = 0;       ///< From 1; 0 if there is none, as in a binary file.
    std::string cause{};

    /// `FILE:LINE: error: cause`, without the parts that are missing.
    std::string text() const;
};

/// Why something failed: at least one error, with any other problems that were found on the way.
class Error {
public:
    explicit Error(std::string cause);
    Error(std::string_view file, int line, std::string cause);
    explicit Error(std::vector<Diagnostic> diagnostics);

    std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
    /// The cause of the first error.
    const std::string& cause() const;
    /// Every diagnostic, one a line, with no newline at the end.
    std::string text() const;
    /// A copy in which the diagnostics that name no file name this place.
    Error at(std::string_view file, int line = 0) const;

private:
    std::vector<Diagnostic> diagnostics_;
};

/// A value, or the error that stands in its place. Test it before taking either.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

/// Success (`return {};`), or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<std::monostate, Error> state_;
};

/// Collects problems, so that a reader can report all of a file's at once. Functions that can warn take a
/// `Report* warnings`, which they add to when they succeed; when they fail, the Error holds the warnings too.
class Report {
public:
    void error(std::string_view file, int line, std::string cause);
    void warning(std::string_view file, int line, std::string cause);
    void add(std::span<const Diagnostic> diagnostics);
    void add(const Error& error) { add(error.diagnostics()); }

    bool failed() const { return failed_; }
    std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
    /// Ends a reader's work: everything as an Error if any is one, else the warnings go to `warnings`, if given.
    /// Each file's diagnostics come in the order of their lines, and repeats are dropped.
    Result<void> finish(Report* warnings = nullptr) const;

private:
    std::vector<Diagnostic> diagnostics_;
    bool failed_ = false;
};

} // namespace troupe
