library(testthat)
library(deltalab)

test_check("deltalab")
