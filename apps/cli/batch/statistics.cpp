#include "batch/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace troupe::cli {
namespace {

constexpr double z = 1.959964; // The normal distribution's 97.5th percentile.

/// The same percentile of Student's t. Beyond the table, Fisher's series is within 0.2%.
double student_t(std::size_t freedom) {
    constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622};
    if (freedom <= few.size()) return few[freedom - 1];
    const auto n = static_cast<double>(freedom);
    return z + (std::pow(z, 3) + z) / (4 * n) + (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) / (96 * n * n);
}

} // namespace

Estimate estimate_rate(std::size_t successes, std::size_t trials) {
    const auto n = static_cast<double>(trials);
    const double rate = static_cast<double>(successes) / n;
    const double middle = (rate + z * z / (2 * n)) / (1 + z * z / n);
    const double margin = z * std::sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return {rate, std::max(middle - margin, 0.0), std::min(middle + margin, 1.0)};
}

Estimate estimate_mean(std::span<const double> samples) {
    const auto n = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / n;
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    const double margin = samples.size() > 1 ? student_t(samples.size() - 1) * std::sqrt(squares / (n - 1) / n)
                                             : std::numeric_limits<double>::infinity();
    return {mean, mean - margin, mean + margin};
}

} // namespace troupe::cli
