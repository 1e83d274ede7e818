#include "answers.h"

namespace troupe::inspect {
namespace {

constexpr float no_ball = -1;

std::uint64_t question_of(const Sweep& sweep) {
    static_assert(sizeof sweep == 7 * sizeof(float));
    return hash_bytes(std::as_bytes(std::span{&sweep, 1}));
}

} // namespace

void AnswerLog::cast(const Collision& collision, std::span<const Ray> rays, std::span<RayHit> hits) {
    collision.cast(rays, hits);
    const std::scoped_lock lock{mutex_};
    for (std::size_t i = 0; i < rays.size(); ++i)
        noted_.emplace_back(question_of({rays[i], no_ball}), hits[i].fraction);
}

RayHit AnswerLog::sweep(const Collision& collision, const Sweep& sweep) {
    const RayHit hit = collision.sweep(sweep);
    const std::scoped_lock lock{mutex_};
    noted_.emplace_back(question_of(sweep), hit.fraction);
    return hit;
}

Answers AnswerLog::take() {
    std::ranges::sort(noted_, {}, &std::pair<std::uint64_t, float>::first);
    Answers answers;
    for (const auto& [question, fraction] : noted_) {
        if (!answers.questions.empty() && answers.questions.back() == question) continue;
        answers.questions.push_back(question);
        answers.fractions.push_back(fraction);
    }
    noted_.clear();
    return answers;
}

std::optional<RayHit> AnswerKey::find(const Sweep& sweep) const {
    const std::uint64_t question = question_of(sweep);
    const auto place =
        static_cast<std::size_t>(std::ranges::lower_bound(answers_.questions, question) - answers_.questions.begin());
    if (place >= std::min(answers_.questions.size(), answers_.fractions.size()) ||
        answers_.questions[place] != question)
        return std::nullopt;
    return RayHit{std::clamp(answers_.fractions[place], 0.0f, 1.0f)};
}

void AnswerKey::cast(const Collision& collision, std::span<const Ray> rays, std::span<RayHit> hits) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const std::optional<RayHit> known = find({rays[i], no_ball});
        hits[i] = known ? *known : collision.cast_one(rays[i]);
    }
}

RayHit AnswerKey::sweep(const Collision& collision, const Sweep& sweep) {
    const std::optional<RayHit> known = find(sweep);
    return known ? *known : collision.sweep(sweep);
}

} // namespace troupe::inspect
