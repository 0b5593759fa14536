\name{design}
\alias{design}
\title{Design a Picture-Naming Experiment}
\description{
Chooses sets of related words, makes each person's list of trials, and predicts the effect.
}
\usage{
design(norms = NULL, sets = NULL, size = NULL, ..., categories = NULL,
       pool = NULL, pilot = NULL, participants = NULL, folder = NULL,
       force = FALSE, threads = NULL)
}
\arguments{
\item{norms}{Feature norms, as a data frame or a file. They may be left out if there are
  \code{categories}, a \code{pool} or \code{vocabulary.vectors}.}
\item{sets, size}{How many sets to choose, and how many words each has.}
\item{\dots}{Further \link[=deltalab-keys]{keys}, such as \code{design.match = "length"},
  \code{vocabulary.vectors = "builtin:pictures"} or \code{procedure.kind = "continuous"}.}
\item{categories}{A data frame or file with the columns \code{word} and \code{category}, and for
  words that are not English, their English \code{meaning}. Each set comes from one category.}
\item{pool}{A data frame or file of the words that may be used. Its other columns go into the lists.
  Pictures that a data frame names are looked for from the working directory.}
\item{pilot}{The result of \code{\link{fit}} on a pilot study, or its folder. The design then
  predicts milliseconds and power.}
\item{participants}{How many people get a list. The default is 24, or more to balance the blocks.}
\item{folder}{Where to keep the lists, the pictures and \file{experiment.html}, which runs the study
  with people.}
\item{force, threads}{As for \code{\link{run}}.}
}
\value{
A \link[=deltalab-result]{result}, with the tables \code{sets}, \code{words}, \code{lists},
\code{summary} and, with a pilot, \code{power}. \code{\link{run}} and \code{\link{fit}} take it as
their experiment.
}
\examples{
if (!is.null(deltalab_program(required = FALSE))) {
  # A model-written list of words.
  words <- data.frame(
    word = c("horse", "pig", "sheep", "car", "van", "bus"),
    category = rep(c("animals", "vehicles"), each = 3)
  )
  materials <- design(sets = 2, size = 2, categories = words)
  print(materials)
  head(materials$lists)
}
}
