"""Other wordings of a question, for ensembling."""

import torch
from transformers import AutoModelForSeq2SeqLM

from underlay.messages import Message
from underlay.models.device import place
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.models.quantised import one_torch_thread
from underlay.qa.spans import normalised

_ROLE = Message("model_role.sequence")
# Asked simply to paraphrase a question, Flan-T5 answers it.
_PROMPT = "Write a different question that has the same meaning.\nQuestion: {}"
_SAMPLES = 10
_MAX_TOKENS = 96


class Paraphraser:
    def __init__(self, name: str) -> None:
        self._tokenizer = load_tokenizer(name, _ROLE)
        self._model = load_model(AutoModelForSeq2SeqLM, name, _ROLE).eval()
        self._device = place(self._model)

    @one_torch_thread()
    def paraphrase(self, question: str) -> list[str]:
        """Up to ten that differ from the question and from each other; the same on every call."""
        prompt = self._tokenizer(
            _PROMPT.format(question), truncation=True, max_length=_MAX_TOKENS, return_tensors="pt"
        )["input_ids"]
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            samples = self._model.generate(
                prompt.to(self._device),
                do_sample=True,
                top_p=0.9,
                num_return_sequences=_SAMPLES,
                max_new_tokens=prompt.shape[1],
            )
        texts = self._tokenizer.batch_decode(samples.tolist(), skip_special_tokens=True)
        distinct = {normalised(text): text for text in texts}
        return [text for key, text in distinct.items() if key not in ("", normalised(question))]
