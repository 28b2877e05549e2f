"""Names for what training takes, whichever the task."""

from scenedet.data.corpus import Corpus
from scenedet.data.labelled import LabelledVideo
from scenedet.data.news_corpus import LabelledProgramme, NewsCorpus

DataSet = Corpus | NewsCorpus
Labelled = LabelledVideo | LabelledProgramme
