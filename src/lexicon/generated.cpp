#include "lexicon/generated.h"

namespace deltalab {
namespace {

constexpr double kLargestCount = 10'000;

struct GroupShape {
  int shared = 0;
  int own = 0;
  double shared_value = 1;
};

// The value for one group, of a key that takes one number for all or a list with one for each.
double for_group(const Parameters& parameters, const std::string& key, int group) {
  const Settings& value = parameters.require(key);
  if (!value.is(Settings::Kind::kList)) return value.number;
  const int64_t groups = parameters.integer("vocabulary.synthetic.groups");
  if (std::ssize(value.items) != groups)
    reject<ImpossibleDesign>(value.where,
                             "{} lists {} for {}; give one for each group, or one number for all",
                             key, counted(value.items.size(), "value"), counted(groups, "group"));
  return value.items[group].number;
}

std::vector<GroupShape> group_shapes(const Parameters& parameters) {
  const int cross = parameters.integer("vocabulary.synthetic.cross");
  std::vector<GroupShape> shapes;
  for (int group = 0; group < parameters.integer("vocabulary.synthetic.groups"); ++group) {
    const int features = for_group(parameters, "vocabulary.synthetic.features", group);
    const int shared = for_group(parameters, "vocabulary.synthetic.shared", group);
    if (shared + cross >= features)
      reject<ImpossibleDesign>(parameters.where("vocabulary.synthetic.features"),
                               "a word needs a feature of its own, so features ({}) must be more "
                               "than shared ({}) plus cross ({})",
                               features, shared, cross);
    shapes.push_back({shared, features - shared - cross,
                      for_group(parameters, "vocabulary.synthetic.shared_value", group)});
  }
  return shapes;
}

void check_size(const SourcePosition& where, size_t words, size_t values) {
  constexpr size_t kMostValues = 1'000'000;
  if (values > kMostValues)
    reject(where, "this vocabulary would have {} with {} in all; the limit is {}",
           counted(words, "word"), counted(values, "feature value"), counted(kMostValues, "value"));
}

// Adds `count` new features, named STEM1, STEM2, ..., to the vocabulary and to `word`.
void add_features(Vocabulary& vocabulary, Word& word, const std::string& stem, int count,
                  double value = 1) {
  for (int number = 1; number <= count; ++number) {
    word.features.push_back({static_cast<int>(vocabulary.features.size()), value});
    vocabulary.features.push_back(fmt::format("{}{}", stem, number));
  }
}

}  // namespace

std::vector<Parameter> generated_parameters() {
  return {
      {.key = "vocabulary.synthetic.groups",
       .accepts = kInteger,
       .range = {1, kLargestCount},
       .help = "How many semantic categories there are in a synthetic vocabulary: one of made-up "
               "words, whose overlap in meaning you control. The categories are called group1, "
               "group2 and so on, and the second word of the first is g1w2."},
      {.key = "vocabulary.synthetic.words_per_group",
       .accepts = kInteger,
       .range = {1, kLargestCount},
       .fallback = 4,
       .help = "How many made-up words each category of a synthetic vocabulary has."},
      {.key = "vocabulary.synthetic.features",
       .accepts = kInteger | kIntegerList,
       .range = {1, kLargestCount},
       .help = "How many semantic features each made-up word has in all. Those that it does not "
               "share with other words are its own, and it needs at least one of those. Give one "
               "number, or a list with one for each category."},
      {.key = "vocabulary.synthetic.shared",
       .accepts = kInteger | kIntegerList,
       .range = {0, kLargestCount},
       .help = "How many of a made-up word's features it shares with the rest of its category, and "
               "with no other word. Raising it makes the words of a category more alike. Give one "
               "number, or a list with one for each category."},
      {.key = "vocabulary.synthetic.cross",
       .accepts = kInteger,
       .range = {0, kLargestCount},
       .fallback = 0,
       .help = "How many of a made-up word's features it shares with every word, across all "
               "categories. Raising it makes even unrelated words more alike."},
      {.key = "vocabulary.synthetic.shared_value",
       .accepts = kNumber | kNumberList,
       .range = {1e-6, 1e6},
       .fallback = 1.0,
       .help = "How strong a category's shared features are, where every other feature has a "
               "strength of 1. Raising it makes the words of a category more alike, except in the "
               "oppenheim model, which ignores strengths. Give one number, or a list with one for "
               "each category."},
      {.key = "vocabulary.grid.rows",
       .accepts = kInteger,
       .range = {1, kLargestCount},
       .help =
           "How many sets of related words there are in a grid vocabulary, whose made-up words "
           "each have just two features: their row and their column. For example, the word r2c3 is "
           "in row 2 and column 3. The rows are the sets, called row1, row2 and so on."},
      {.key = "vocabulary.grid.columns",
       .accepts = kInteger,
       .range = {1, kLargestCount},
       .help = "How many columns a grid vocabulary has, which is the number of words in each set."},
  };
}

Vocabulary synthetic_vocabulary(const Parameters& parameters) {
  const std::vector<GroupShape> shapes = group_shapes(parameters);
  const size_t size = parameters.integer("vocabulary.synthetic.words_per_group");
  const int cross = parameters.integer("vocabulary.synthetic.cross");
  Word common{.where = parameters.where("vocabulary.synthetic.groups")};
  size_t values = 0;
  for (const GroupShape& shape : shapes) values += size * (cross + shape.shared + shape.own);
  check_size(common.where, size * shapes.size(), values);

  Vocabulary vocabulary{.source = "the synthetic vocabulary", .is_generated = true};
  add_features(vocabulary, common, "cross", cross);
  for (const GroupShape& shape : shapes) {
    const size_t group = vocabulary.groups.size() + 1;
    WordSet& set = vocabulary.groups.emplace_back(WordSet{fmt::format("group{}", group)});
    Word member = common;
    add_features(vocabulary, member, set.name + "_shared", shape.shared, shape.shared_value);
    for (size_t number = 1; number <= size; ++number) {
      set.words.push_back(vocabulary.words.size());
      Word& word = vocabulary.words.emplace_back(member);
      word.name = fmt::format("g{}w{}", group, number);
      add_features(vocabulary, word, word.name + "_own", shape.own);
    }
  }
  return vocabulary;
}

Vocabulary grid_vocabulary(const Parameters& parameters) {
  const int rows = parameters.integer("vocabulary.grid.rows");
  const int columns = parameters.integer("vocabulary.grid.columns");
  const SourcePosition& where = parameters.where("vocabulary.grid.rows");
  check_size(where, rows * columns, 2 * rows * columns);

  Vocabulary vocabulary{.source = "the grid vocabulary", .is_generated = true};
  for (int row = 0; row < rows; ++row) {
    vocabulary.features.push_back(fmt::format("row{}", row + 1));
    WordSet& set = vocabulary.groups.emplace_back(WordSet{vocabulary.features.back()});
    for (int column = 0; column < columns; ++column) {
      vocabulary.words.push_back(
          {fmt::format("r{}c{}", row + 1, column + 1), {{row, 1}, {rows + column, 1}}, where});
      set.words.push_back(row * columns + (row + column) % columns);
    }
  }
  for (int column = 1; column <= columns; ++column)
    vocabulary.features.push_back(fmt::format("column{}", column));
  return vocabulary;
}

}  // namespace deltalab
