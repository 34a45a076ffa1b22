"""The Five Hundred server. Its public face is the protocol and `fivehundred serve`; all here is internal."""
