//! Quantities, and the requests of containers and pods.

use std::collections::BTreeMap;

use super::{Field, Reader};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Amounts, Excess, PodSpec, Quantity, Request};
use crate::base::source::{Cause, Gap, Located, Unknown, Value};

impl Reader {
    pub fn quantity(&mut self, value: &Value) -> Field<Quantity> {
        self.scalar(value, "a quantity").and_then(|text| match Quantity::parse(&text) {
Some(quantity) => Field::Known(quantity),
// A pipeline fills in a blank such as `$MEMORY` before the API server sees it.
None if text.contains(['$', '{', '<']) => {
Field::Unknown(Unknown::gap(Cause::Unresolved, "this quantity is filled in later", "", &value.span))
}
None => {
let message = format!("{} is not a quantity", quote(&text));
let help = "write a number, with one of the suffixes m, k, M, G, T, Ki, Mi, Gi and Ti if you like";
Field::Invalid(self.invalid(&value.span, message, help))
}
})
    }

    /// A map of quantities. What has a gap is left out, and the gap is put into `doubt`.
    pub fn amounts(
        &mut self,
        root: &Value,
        path: &str,
        doubt: &mut Option<Gap>,
    ) -> BTreeMap<String, Located<Quantity>> {
        let map = self.map_at(root, path).or_note(doubt);
        let mut amounts = BTreeMap::new();
        for (resource, value) in map.into_iter().flat_map(Value::fields) {
            if self.spend(1)
                && let Some(amount) = self.quantity(value).or_note(doubt)
            {
                amounts.insert(resource.to_owned(), Located::new(amount, &value.span));
            }
        }
        amounts
    }

    /// The same for figures that the user states, whose faults stop the job.
    pub fn stated_amounts(&mut self, root: &Value, path: &str) -> Amounts {
        let amounts = self.amounts(root, path, &mut None).into_iter();
        amounts.map(|(resource, amount)| (resource, amount.value)).collect()
    }

    /// The requests and the limits under `resources`.
    fn resources(&mut self, holder: &Value, excesses: &mut Vec<Excess>) -> (Request, Request) {
        let [requests, limits] = ["resources.requests", "resources.limits"].map(|path| {
            let mut read = Request::default();
            read.amounts = self.amounts(holder, path, &mut read.doubt);
            read
        });
        for (resource, request) in &requests.amounts {
            if let Some(limit) =
                limits.amounts.get(resource).filter(|limit| limit.value < request.value)
            {
                excesses.push(Excess {
                    resource: resource.clone(),
                    request: request.clone(),
                    limit: limit.clone(),
                });
            }
        }
        (requests, limits)
    }

    /// A limit stands in for a request that is not given.
    fn container_request(&mut self, container: &Value, excesses: &mut Vec<Excess>) -> Request {
        let (requests, mut request) = self.resources(container, excesses);
        request.amounts.extend(requests.amounts);
        request.doubt = requests.doubt.or(request.doubt);
        request
    }

    /// What the pod spec asks for, without the overhead of its RuntimeClass.
    pub fn pod_request(&mut self, spec: &Value) -> Request {
        let listed = |name: &str| spec.get(name).map_or(&[][..], Value::members);
        let (mut total, mut sidecars, mut at_start) = <(Request, Request, Request)>::default();
        let mut excesses = Vec::new();
        for container in listed("containers") {
            total.add(&self.container_request(container, &mut excesses));
        }
        // An init container runs beside the sidecars before it, and those go on beside the rest.
        for container in listed("initContainers") {
            let mut own = self.container_request(container, &mut excesses);
            if container.str_at("restartPolicy").or(container.str_at("restart_policy"))
                == Some("Always")
            {
                sidecars.add(&own);
            } else {
                own.add(&sidecars);
                at_start.raise_to(&own);
            }
        }
        total.add(&sidecars);
        total.raise_to(&at_start);
        let (requests, limits) = self.resources(spec, &mut excesses);
        for (resource, limit) in limits.amounts {
            total.amounts.entry(resource).or_insert(limit);
        }
        total.amounts.extend(requests.amounts);
        Request { doubt: total.doubt.or(requests.doubt).or(limits.doubt), excesses, ..total }
    }

    /// Reports the requests that are above their limits. The pod is then never made.
    pub fn refuse_excesses(&mut self, spec: &mut PodSpec) {
        for Excess { resource, request, limit } in std::mem::take(&mut spec.needs.excesses) {
            let place = if request.span.file().is_some() { &request.span } else { &limit.span };
            let message = format!(
                "the request of {} for {resource} is above its limit of {}, so the API server refuses the pod",
                request.value, limit.value
            );
            let finding = Finding::new(Rule::InvalidValue, place, message)
                .with_related(&limit.span, "the limit");
            self.report(finding.with_help("lower the request, or raise the limit"));
            spec.refused = true;
        }
    }
}
