// Taking the wanted words out of a file of word vectors, in one reading.
#pragma once

#include <memory>
#include <string>

#include "core/word_vectors.h"
#include "formats/vector_file.h"

namespace deltalab {

struct PickedVectors {
  WordVectors vectors;
  WantedWords wanted;  // and found, with the names sorted
  // A file of the same format that has only the picked rows, to send to another machine.
  std::shared_ptr<const std::string> excerpt;
  std::string checksum;  // of the whole file
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  // Whether another reading would add nothing for `more`.
  bool covers(const WantedWords& more) const;
};

// Keeps the rows by which a WordIndex finds the wanted words just as it would in the whole file.
// The checksum is left to the caller.
PickedVectors pick_vectors(const std::string& name, VectorReader& reader,
                           const VectorLayout& layout, const WantedWords& wanted);

}  // namespace deltalab
