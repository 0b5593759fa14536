\name{init}
\alias{init}
\title{Start from a Template}
\description{
Writes a commented experiment to edit, or a copy of a study. It overwrites nothing.
}
\usage{
init(template = NULL, folder = template)
}
\arguments{
\item{template}{The name of a template or study. Leave it out to list them.}
\item{folder}{Where to write it.}
}
\value{
The name of the experiment file, for \code{\link{run}}, or of the study's folder, for
\code{\link{replicate}}. Without a template, a data frame of those that there are.
}
\examples{
if (!is.null(deltalab_program(required = FALSE))) {
  print(init()$template)
  run(init("habituation", tempfile()), participants = 20)
}
}
