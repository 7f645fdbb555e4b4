//! Long runs, small steps and few dimensions, against training in double precision.
