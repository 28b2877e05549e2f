"""The picture and sound features of section 4 of Dumont and Quénot (2012), one row a second."""
