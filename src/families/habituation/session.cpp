// Takes a cohort through the procedure.
#include <algorithm>
#include <cmath>
#include <utility>

#include "families/habituation/procedure.h"

namespace deltalab::habituation {
namespace {

class Session {
 public:
  Session(const Procedure& procedure, const Model& model, const Group& group,
          std::span<const int64_t> participants)
      : procedure_(procedure),
        model_(model),
        tests_(group.test.size()),
        size_(model.cohort_size()),
        end_(group.familiarisation.empty() ? 0 : procedure.presentations),
        items_tested_(tests_),
        orders_(participants.size(),
                {procedure.order, static_cast<uint32_t>(group.familiarisation.size())}),
        current_(participants.size()),
        active_(participants.size(), 1) {
    for (const int64_t participant : participants) {
      InfantRecord& record = records_.emplace_back(InfantRecord{participant});
      record.looking.reserve(procedure.checkpoints.size() * tests_);
      record.familiarisation.reserve(
          std::min<size_t>(end_ / procedure.presentations_per_trial + 1, procedure.trials_kept));
      order_streams_.emplace_back(StreamAddress{participant_seed(procedure.seed, participant), 0,
                                                Purpose::kInitialWeights});
      if (procedure.criterion) watches_.emplace_back(*procedure.criterion);
      if (participant == procedure.example)
        items_tested_ =
            std::max(tests_, std::min(tests_ + group.familiarisation.size(), kMostItemsShown));
    }
    infants_ = model.recruit(procedure.seed, participants);
  }

  std::vector<InfantRecord> run(const Monitor& monitor) && {
    const int64_t trial_length = procedure_.presentations_per_trial;
    for (size_t checkpoint = 0; checkpoint < procedure_.checkpoints.size(); ++checkpoint) {
      const int64_t stop = std::min(procedure_.checkpoints[checkpoint], end_);
      while (done_ < stop && any_active()) {
        monitor.throw_if_cancelled();
        int64_t count = std::min<int64_t>(stop - done_, model_.presentations_at_once());
        if (procedure_.criterion) count = std::min(count, trial_length - done_ % trial_length);
        familiarise(count);
        if (procedure_.criterion && done_ % trial_length == 0) release_habituated(checkpoint);
      }
      monitor.throw_if_cancelled();
      if (!any_active()) break;
      const std::span<const float> looking = infants_->test(items_tested_);
      for (size_t infant = 0; infant < records_.size(); ++infant)
        if (active_[infant]) note_test(infant, looking, checkpoint, checkpoint + 1);
    }
    return std::move(records_);
  }

 private:
  bool any_active() const { return std::count(active_.begin(), active_.end(), 1) > 0; }

  // On a network that has diverged.
  void give_up(size_t infant, int64_t presentations) {
    records_[infant].diverged = true;
    records_[infant].presentations = presentations;
    active_[infant] = 0;
  }

  void familiarise(size_t count) {
    const size_t length = procedure_.presentations_per_trial;
    const size_t first_start = (length - done_ % length) % length;  // of a trial, in this batch
    items_.resize(count * size_);
    for (size_t step = 0, next_start = first_start; step < count; ++step) {
      if (step == next_start) {
        if (!infants_->draw_items(orders_, current_))
          for (size_t infant = 0; infant < records_.size(); ++infant)
            current_[infant] = orders_[infant].next(order_streams_[infant]);
        next_start += length;
      }
      std::copy(current_.begin(), current_.end(), &items_[step * size_]);
    }
    const std::span<const float> looking = infants_->familiarise(items_);
    for (size_t infant = 0; infant < records_.size(); ++infant) {
      if (!active_[infant]) continue;
      InfantRecord& record = records_[infant];
      for (size_t step = 0; step < count && active_[infant]; ++step)
        if (!std::isfinite(looking[step * size_ + infant])) give_up(infant, done_ + step + 1);
      if (!active_[infant]) continue;
      for (size_t step = first_start; step < count; step += length)
        if (std::cmp_less(record.trials++, procedure_.trials_kept))
          record.familiarisation.push_back(
              {items_[step * size_ + infant], looking[step * size_ + infant]});
      record.presentations += count;
    }
    done_ += count;
  }

  // An infant who has habituated is tested at once. Its lane goes on, unheeded.
  void release_habituated(size_t next_checkpoint) {
    std::span<const float> looking;
    for (size_t infant = 0; infant < records_.size(); ++infant) {
      InfantRecord& record = records_[infant];
      if (!active_[infant] || !watches_[infant].add_trial(record.familiarisation.back().looking))
        continue;
      if (looking.empty()) looking = infants_->test(items_tested_);
      note_test(infant, looking, next_checkpoint, procedure_.checkpoints.size());
      record.habituated = true;
      active_[infant] = 0;
    }
  }

  // Enters the latest test as the infant's at the checkpoints from `first` up to `end`.
  void note_test(size_t infant, std::span<const float> looking, size_t first, size_t end) {
    InfantRecord& record = records_[infant];
    if (end == procedure_.checkpoints.size()) record.extras = infants_->extras(infant);
    for (size_t checkpoint = first; checkpoint < end; ++checkpoint) {
      for (size_t item = 0; item < tests_; ++item) {
        record.looking.push_back(looking[item * size_ + infant]);
        if (!std::isfinite(record.looking.back())) give_up(infant, done_);
      }
      for (size_t stage = 0; stage < kStages; ++stage)
        if (procedure_.checkpoint_of[stage] == checkpoint)
          record.representations[stage] = infants_->representations(infant);
    }
  }

  const Procedure& procedure_;
  const Model& model_;
  size_t tests_;
  size_t size_;
  int64_t end_;
  size_t items_tested_;  // beyond the test items if the example is here, for its hidden space
  std::vector<Random> order_streams_;
  std::vector<PatternOrder> orders_;
  std::vector<CriterionWatch> watches_;
  std::vector<uint32_t> current_;  // each infant's item in this trial
  std::vector<uint8_t> active_;
  std::vector<InfantRecord> records_;
  std::unique_ptr<Infants> infants_;
  std::vector<uint32_t> items_;
  int64_t done_ = 0;
};

}  // namespace

std::vector<InfantRecord> run_procedure(const Procedure& procedure, const Model& model,
                                        const Group& group, std::span<const int64_t> participants,
                                        const Monitor& monitor) {
  return Session(procedure, model, group, participants).run(monitor);
}

}  // namespace deltalab::habituation
