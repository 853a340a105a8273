//! A sentence encoder: a BERT model whose token vectors are averaged.

use std::fs;

use anyhow::{Context, Error, Result};
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;
use tokenizers::{Encoding, PaddingParams, Tokenizer, TruncationParams};

use crate::hub::locate;

/// News says what happened first, and the default model was trained on no longer texts.
const MAX_TOKENS: usize = 128;

pub struct Encoder {
    tokenizer: Tokenizer,
    model: BertModel,
}

impl Encoder {
    /// Loads a model from a folder or, if there is none of that name, from the Hugging Face hub.
    pub fn load(model: &str) -> Result<Self> {
        let read = |name| {
            let bytes = locate(model, name).and_then(|path| Ok(fs::read(path)?));
            bytes.with_context(|| format!("cannot get {name} of the model {model}"))
        };
        let config = serde_json::from_slice(&read("config.json")?).context("not a BERT model")?;
        let mut tokenizer = Tokenizer::from_bytes(read("tokenizer.json")?).map_err(Error::msg)?;
        let truncation = TruncationParams { max_length: MAX_TOKENS, ..Default::default() };
        tokenizer.with_padding(Some(PaddingParams::default()));
        tokenizer.with_truncation(Some(truncation)).map_err(Error::msg)?;
        let weights = read("model.safetensors")?;
        let weights = VarBuilder::from_buffered_safetensors(weights, DType::F32, &Device::Cpu)?;
        Ok(Self { tokenizer, model: BertModel::load(weights, &config)? })
    }

    /// A vector of length 1 for each text.
    pub fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>> {
        let encodings = self.tokenizer.encode_batch(texts, true).map_err(Error::msg)?;
        let matrix = |row: fn(&Encoding) -> &[u32]| {
            Tensor::new(Vec::from_iter(encodings.iter().map(|it| row(it).to_vec())), &Device::Cpu)
        };
        let (ids, mask) = (matrix(Encoding::get_ids)?, matrix(Encoding::get_attention_mask)?);
        let tokens = self.model.forward(&ids, &ids.zeros_like()?, Some(&mask))?;
        // The mask leaves out the padding, so that a vector does not depend on the rest of its batch.
        let sums = tokens.broadcast_mul(&mask.to_dtype(DType::F32)?.unsqueeze(2)?)?.sum(1)?;
        Ok(sums.broadcast_div(&sums.sqr()?.sum_keepdim(1)?.sqrt()?)?.to_vec2()?)
    }
}
