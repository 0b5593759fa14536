\name{deltalab-keys}
\alias{deltalab-keys}
\title{Keys and Data Frames}
\description{
How R's values stand for the keys of an experiment file. The command \command{deltalab keys} lists
every key, as does \file{docs/keys.md} in deltalab's source.
}
\section{Keys}{
\itemize{
\item A named list is a section, so \code{model = list(noise = 0.1)} and \code{model.noise = 0.1} are
  the same. Other keys of the section stay.
\item A key whose entries you name yourself, such as \code{procedure.sets} or \code{phases}, is
  replaced whole. Change one entry as in \code{phases.second.ageing = 5}.
\item \code{NULL} takes a key away.
\item \code{sweep = list(model.noise = c(0.1, 0.5))} adds to the sweep, and giving a swept key one value
  takes it out. \code{sweep.together} takes a data frame with a row for each point.
\item A vector is a list of values. One value is a list where the key takes nothing else. Where it
  takes both, as \code{procedure.sets} takes a file or names, \code{list("animals")} is the list.
\item A file is looked for in the working directory, and then beside the experiment file.
}
}
\section{Data frames}{
A data frame, tibble or matrix can stand for the file of any table, such as \code{vocabulary.norms},
\code{procedure.sets}, \code{procedure.file}, \code{stimuli.file} or \code{training.data}. To sweep
over several, give a named list of them.

Factors go in as their labels, logicals as 1 and 0, dates and times as ISO 8601 text, and time
differences as seconds. \code{NA} is an empty cell. Row names count as a first column only if no
column holds text.
}
